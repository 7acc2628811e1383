package hankelite.bench;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.linalg.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The table of forecasts in docs/accuracy.md, made by {@code fit forecast} and {@code evaluate}.
 */
final class ForecastAccuracy {
  static final String M4_FLAGS = "--id id --time hour --outputs y --steps 48";

  private static final int ETT_SCALED = 8640;
  private static final int ETT_TRAIN = 11_520;
  private static final int ETT_END = 14_400;

  private ForecastAccuracy() {}

  static void print(Path data, Path scratch, Predicate<String> wanted) throws IOException {
    var rows = new ArrayList<String>();
    if (wanted.test("Forecast M4 hourly")) {
      rows.add(m4(data, scratch));
    }
    for (int steps : new int[] {96, 336}) {
      if (wanted.test("Forecast ETTh1, " + steps + " steps")) {
        rows.add(ett(data, scratch, steps));
      }
    }
    if (wanted.test("Forecast Beijing")) {
      rows.add(beijing(data, scratch));
    }
    if (!rows.isEmpty()) {
      System.out.println(
          "\n"
              + "| Work | Error | MASE | Of the last value | Of the last season | Coverage | Series"
              + " covered 91 to 98% |");
      System.out.println("|---|---|---|---|---|---|---|");
      rows.forEach(System.out::println);
    }
  }

  /** Writes M4's hourly series as a long table, where each test begins at hour 0. */
  static Path writeM4(Path data, Path scratch) throws IOException {
    List<String> train = Files.readAllLines(data.resolve("forecast/Hourly-train.csv"));
    List<String> test = Files.readAllLines(data.resolve("forecast/Hourly-test.csv"));
    var lines = new ArrayList<>(List.of("id,hour,y"));
    for (int series = 1; series < train.size(); series++) {
      var cells = new ArrayList<>(cells(train.get(series)));
      int hour = 1 - cells.size();
      cells.addAll(cells(test.get(series)).subList(1, 49));
      for (String value : cells.subList(1, cells.size())) {
        lines.add(cells.get(0) + "," + hour++ + "," + value);
      }
    }
    return Files.write(scratch.resolve("m4.csv"), lines);
  }

  private static List<String> cells(String line) {
    return Stream.of(line.replace("\"", "").split(",", -1))
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  private static String m4(Path data, Path scratch) throws IOException {
    Path table = writeM4(data, scratch);
    Path model = fit(scratch, table, M4_FLAGS + " --until 0");
    JsonNode figures = evaluate(model, table, "--from 0");
    Path forecasts = scratch.resolve("m4-forecasts.csv");
    InProcess.run(
        InProcess.words(
            "predict --model {} --input {} --every 48 --from 0 --output {}",
            model,
            table,
            forecasts));
    List<String> actual =
        Files.readAllLines(table).stream()
            .skip(1)
            .filter(line -> !cells(line).get(1).startsWith("-"))
            // Forecasts come in the order of their ids as text.
            .sorted(Comparator.comparing(line -> cells(line).get(0)))
            .toList();
    List<String> bands = Files.readAllLines(forecasts);
    var coverages = new double[actual.size() / 48];
    for (int row = 0; row < actual.size(); row++) {
      double value = Double.parseDouble(cells(actual.get(row)).get(2));
      List<String> band = cells(bands.get(row + 1));
      boolean covered =
          Double.parseDouble(band.get(5)) <= value && value <= Double.parseDouble(band.get(6));
      coverages[row / 48] += covered ? 1.0 / 48 : 0;
    }
    return row(
        "M4 hourly, 48 steps", "sMAPE %.2f", figures.get("smape").asDouble(), figures, coverages);
  }

  private static String ett(Path data, Path scratch, int steps) throws IOException {
    Path table = data.resolve("series/ETTh1.csv");
    List<List<String>> lines =
        Files.readAllLines(table).stream().map(ForecastAccuracy::cells).toList();
    List<String> outputs = lines.get(0).subList(1, lines.get(0).size());
    String split = lines.get(1 + ETT_TRAIN).get(0).replace(' ', 'T');
    String end = lines.get(1 + ETT_END).get(0).replace(' ', 'T');
    Path model =
        fit(
            scratch,
            table,
            "--time date --outputs %s --steps %d --until %s"
                .formatted(String.join(",", outputs), steps, split));
    JsonNode figures = evaluate(model, table, "--every 1 --from " + split + " --until " + end);
    double mse = 0;
    var coverages = new double[outputs.size()];
    for (int k = 0; k < outputs.size(); k++) {
      int column = k + 1;
      double[] values =
          lines.stream()
              .skip(1)
              .limit(ETT_SCALED)
              .mapToDouble(line -> Double.parseDouble(line.get(column)))
              .toArray();
      double mean = Vectors.sum(values) / values.length;
      double variance = Vectors.dot(values, values) / values.length - mean * mean;
      JsonNode own = figures.get("outputs").get(outputs.get(k));
      mse += Math.pow(own.get("rmse").asDouble(), 2) / variance / outputs.size();
      coverages[k] = own.get("coverage").asDouble();
    }
    return row("ETTh1, " + steps + " steps", "MSE %.3f", mse, figures, coverages);
  }

  /** The file has no single column of times, so its rows are numbered and the season is sought. */
  private static String beijing(Path data, Path scratch) throws IOException {
    Path table = data.resolve("series/beijing.csv");
    Path model = fit(scratch, table, "--outputs pm2.5,TEMP,DEWP,PRES --steps 24 --until 35064");
    JsonNode figures = evaluate(model, table, "--from 35064 --every 7");
    JsonNode outputs = figures.get("outputs");
    double[] coverages =
        outputs.findValues("coverage").stream().mapToDouble(JsonNode::asDouble).toArray();
    return row(
        "Beijing, 24 steps",
        "RMSE of PM2.5 %.1f",
        outputs.get("pm2.5").get("rmse").asDouble(),
        figures,
        coverages);
  }

  private static Path fit(Path scratch, Path table, String flags) {
    Path model = scratch.resolve("forecast.json");
    InProcess.run(InProcess.words("fit forecast --input {} --model {} " + flags, table, model));

    return model;
  }

  private static JsonNode evaluate(Path model, Path table, String flags) throws IOException {
    return InProcess.json(
        InProcess.words("evaluate --json --model {} --input {} " + flags, model, table));
  }

  private static String row(
      String work, String format, double error, JsonNode figures, double[] coverages) {
    return String.format(
        Locale.ROOT,
        "| %s | %s | %.3f | %.3f | %.3f | %.1f%% | %d of %d |",
        work,
        String.format(Locale.ROOT, format, error),
        figures.get("mase").asDouble(),
        figures.get("last_value_mase").asDouble(),
        figures.path("last_season_mase").asDouble(Double.NaN),
        100 * figures.get("coverage").asDouble(),
        Arrays.stream(coverages).filter(share -> share >= 0.91 && share <= 0.98).count(),
        coverages.length);
  }
}
