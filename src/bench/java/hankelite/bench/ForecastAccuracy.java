package hankelite.bench;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.linalg.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The table of forecasts in docs/accuracy.md, made by the commands with their defaults. */
final class ForecastAccuracy {
  static final String M4_FLAGS = "--id id --time hour --outputs y --steps 48";

  private static final String M4 = "forecast/Hourly-train.csv";
  private static final String FLEET = "--id id --time date --outputs value";
  private static final int ETT_SCALED = 8640;

  /**
   * One row of the table.
   *
   * @param split the first time that tests
   * @param testing further flags of the backtest
   */
  private record Work(
      String name,
      String file,
      String columns,
      int steps,
      String split,
      String testing,
      Measure measure) {}

  /** A fitted work, with what {@code evaluate} says of it. */
  private record Run(Work work, Path table, Path model, JsonNode figures) {
    double coverage() {
      return figures.get("coverage").asDouble();
    }

    double of(String output, String figure) {
      return figures.get("outputs").get(output).get(figure).asDouble();
    }

    List<List<String>> predict(String flags) throws IOException {
      Path output = model.resolveSibling("forecasts.csv");
      InProcess.run(
          InProcess.words(
              "predict --model {} --input {} --output {} " + flags, model, table, output));
      return rows(output);
    }

    Result result(String format, Object... values) {
      return new Result(String.format(Locale.ROOT, format, values), coverage());
    }
  }

  /** The error by which a work's results are published, and the coverage of the same values. */
  private record Result(String error, double coverage) {}

  private interface Measure {
    Result of(Run run) throws IOException;
  }

  private record FleetErrors(double mase, double totalOverActual) {}

  private static final List<Work> WORKS =
      List.of(
          fleet("M3 monthly", "m3_monthly", 18, "2018-07-01", 12),
          fleet("M3 quarterly", "m3_quarterly", 8, "2018-01-01", 4),
          fleet("M3 yearly", "m3_yearly", 6, "2014-01-01", 1),
          fleet("Tourism monthly", "tourism_monthly", 24, "2018-01-01", 12),
          fleet("Tourism quarterly", "tourism_quarterly", 8, "2018-01-01", 4),
          new Work(
              "Car parts",
              "forecast/carparts.csv.gz",
              FLEET,
              12,
              "2019-01-01",
              "",
              ForecastAccuracy::carParts),
          new Work(
              "M4 hourly",
              M4,
              "--id id --time hour --outputs y",
              48,
              "0",
              "",
              ForecastAccuracy::m4),
          ett(96),
          ett(336),
          new Work(
              "Nord Pool",
              "forecast/nord_pool.csv.gz",
              "--time date --outputs OT --inputs *forecast",
              24,
              "2016-12-27",
              "",
              run -> run.result("MAE %.3f", run.of("OT", "mae"))),
          new Work(
              "Victoria",
              "forecast/victoria.csv.gz",
              "--time Time --outputs Demand --inputs Temperature,Holiday --zone"
                  + " Australia/Melbourne",
              48,
              "2013-12-31T13:00:00Z",
              "",
              run -> run.result("MAE %.1f", run.of("Demand", "mae"))),
          new Work(
              "Orange juice",
              "forecast/orange_juice.csv.gz",
              "--id store,brand --time week --outputs sold --inputs price,deal,feature",
              8,
              "1992-08-13",
              "",
              ForecastAccuracy::orangeJuice),
          // The file has no single column of times, so its rows are numbered and the season is
          // sought.
          new Work(
              "Beijing",
              "series/beijing.csv",
              "--outputs pm2.5,TEMP,DEWP,PRES",
              24,
              "35064",
              "--every 7",
              run -> run.result("RMSE of PM2.5 %.1f", run.of("pm2.5", "rmse"))));

  private ForecastAccuracy() {}

  private static Work fleet(String name, String file, int steps, String split, int year) {
    return new Work(
        name,
        "forecast/" + file + ".csv.gz",
        FLEET,
        steps,
        split,
        "",
        run -> run.result("MASE %.3f", fleetErrors(run, year).mase()));
  }

  /** Rows 11,520 to 14,400 test. */
  private static Work ett(int steps) {
    return new Work(
        "ETTh1",
        "series/ETTh1.csv",
        "--time date --outputs HUFL,HULL,MUFL,MULL,LUFL,LULL,OT",
        steps,
        "2017-10-24",
        "--every 1 --until 2018-02-21",
        ForecastAccuracy::standardizedMse);
  }

  static void print(Path data, Path scratch, Predicate<String> wanted) throws IOException {
    String header =
        "\n"
            + "| Work | Error | MASE of `evaluate` | Of the last value | Of the last season |"
            + " Coverage |\n"
            + "|---|---|---|---|---|---|\n";
    for (Work work : WORKS) {
      String name = work.name() + ", " + work.steps() + " steps";
      if (wanted.test("Forecast " + name)) {
        Run run = run(work, data, scratch);
        Result result = work.measure().of(run);
        System.out.printf(
            Locale.ROOT,
            "%s| %s | %s | %s | %s | %s | %.1f%% |%n",
            header,
            name,
            result.error(),
            cell(run, "mase"),
            cell(run, "last_value_mase"),
            cell(run, "last_season_mase"),
            100 * result.coverage());
        header = "";
      }
    }
  }

  private static String cell(Run run, String figure) {
    JsonNode value = run.figures().path(figure);
    return value.isNumber() ? String.format(Locale.ROOT, "%.3f", value.asDouble()) : "–";
  }

  private static Run run(Work work, Path data, Path scratch) throws IOException {
    Path table = work.file().equals(M4) ? writeM4(data, scratch) : data.resolve(work.file());
    Path model = scratch.resolve("forecast.json");
    String fit = "fit forecast --input {} --model {} --steps {} --until {} " + work.columns();
    InProcess.run(InProcess.words(fit, table, model, work.steps(), work.split()));
    String evaluate = "evaluate --json --input {} --model {} --from {} " + work.testing();
    return new Run(
        work, table, model, InProcess.json(InProcess.words(evaluate, table, model, work.split())));
  }

  /** Writes M4's hourly series as a long table, where each test begins at hour 0. */
  static Path writeM4(Path data, Path scratch) throws IOException {
    List<String> train = Files.readAllLines(data.resolve(M4));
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

  /** Returns the rows of a CSV file, the first being its header. Blank cells keep their place. */
  private static List<List<String>> rows(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> List.of(line.split(",", -1)))
          .toList();
    }
  }

  private static <T> List<T> body(List<T> rows) {
    return rows.subList(1, rows.size());
  }

  private static double number(List<String> row, int column) {
    return Double.parseDouble(row.get(column));
  }

  /** Unlike {@code evaluate}, the published MASE leaves out ids whose training scale is 0. */
  private static FleetErrors fleetErrors(Run run, int season) throws IOException {
    int steps = run.work().steps();
    var histories = new HashMap<String, List<Double>>();
    for (List<String> row : body(rows(run.table()))) {
      histories.computeIfAbsent(row.get(0), id -> new ArrayList<>()).add(number(row, 2));
    }
    var scales = new HashMap<String, Double>();
    histories.forEach(
        (id, values) ->
            scales.put(
                id,
                IntStream.range(season, values.size() - steps)
                    .mapToDouble(t -> Math.abs(values.get(t) - values.get(t - season)))
                    .average()
                    .orElseThrow()));
    List<List<String>> forecasts =
        body(run.predict("--every " + steps + " --from " + run.work().split()));
    if (forecasts.size() != steps * histories.size()) {
      throw new IllegalStateException(run.work().name() + " lacks one forecast for each id.");
    }
    // The columns are id, time, origin, lead, predicted, lower, upper and actual.
    return new FleetErrors(
        forecasts.stream()
            .filter(row -> scales.get(row.get(0)) > 0)
            .mapToDouble(row -> Math.abs(number(row, 4) - number(row, 7)) / scales.get(row.get(0)))
            .average()
            .orElseThrow(),
        sum(forecasts, 4) / sum(forecasts, 7));
  }

  private static double sum(List<List<String>> rows, int column) {
    return rows.stream().mapToDouble(row -> number(row, column)).sum();
  }

  private static Result carParts(Run run) throws IOException {
    FleetErrors errors = fleetErrors(run, 12);
    return run.result(
        "MASE %.3f; total %.2f of the actual", errors.mase(), errors.totalOverActual());
  }

  private static Result m4(Run run) throws IOException {
    return run.result(
        "MASE %.3f; sMAPE %.2f",
        fleetErrors(run, 24).mase(), run.figures().get("smape").asDouble());
  }

  private static Result standardizedMse(Run run) throws IOException {
    List<List<String>> rows = rows(run.table());
    List<String> outputs = body(rows.get(0));
    double mse = 0;
    for (String output : outputs) {
      int column = rows.get(0).indexOf(output);
      double[] values =
          body(rows).stream().limit(ETT_SCALED).mapToDouble(row -> number(row, column)).toArray();
      double mean = Vectors.sum(values) / values.length;
      double variance = Vectors.dot(values, values) / values.length - mean * mean;
      mse += Math.pow(run.of(output, "rmse"), 2) / variance / outputs.size();
    }
    return run.result("MSE %.3f", mse);
  }

  /** A backtest would leave out the ids that end early, so one forecast is joined to the truth. */
  private static Result orangeJuice(Run run) throws IOException {
    Map<List<String>, Double> truth = new HashMap<>();
    for (List<String> row : body(rows(run.table()))) {
      if (row.get(2).compareTo(run.work().split()) >= 0) {
        truth.put(row.subList(0, 3), number(row, 3));
      }
    }
    double error = 0;
    double total = 0;
    int covered = 0;
    int joined = 0;
    // The columns are store, brand, week, origin, lead, predicted, lower and upper.
    for (List<String> row : body(run.predict("--until " + run.work().split()))) {
      Double sold = truth.get(row.subList(0, 3));
      if (sold != null) {
        error += Math.abs(number(row, 5) - sold);
        total += sold;
        covered += number(row, 6) <= sold && sold <= number(row, 7) ? 1 : 0;
        joined++;
      }
    }
    return new Result(
        String.format(
            Locale.ROOT,
            "Σ\\|error\\| / Σ sold %.3f, on %,d of %,d rows",
            error / total,
            joined,
            truth.size()),
        (double) covered / joined);
  }
}
