package hankelite.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The tables of alarms on series in docs/accuracy.md, made by {@code fit} and {@code detect}. */
final class AlarmAccuracy {
  private static final int FAULTS = 21;
  private static final int FIRST_FAULTY_ROW = 160;
  private static final String SENSORS =
      IntStream.rangeClosed(1, 52).mapToObj(c -> "x" + c).collect(Collectors.joining(","));

  private AlarmAccuracy() {}

  static void print(Path data, Path work, Predicate<String> wanted) throws IOException {
    for (boolean timed : List.of(false, true)) {
      if (wanted.test("Alarms: pump")) {
        PlantAlarms.pump(data.resolve("pump"), work, timed);
      }
      if (wanted.test("Alarms: servers")) {
        PlantAlarms.servers(data.resolve("servers"), work, timed);
      }
    }
    if (wanted.test("Alarms: Tennessee Eastman")) {
      eastman(data, work);
    }
  }

  private static void eastman(Path data, Path work) throws IOException {
    Path model = work.resolve("eastman.json");
    InProcess.run(
        InProcess.words(
            "fit series --input {} --outputs x* --model {}", training(data, work), model));
    Path normal = runs(data, 0, 0, work.resolve("eastman-normal.csv"));
    Path faults = runs(data, 1, FAULTS, work.resolve("eastman-faults.csv"));
    System.out.println(
        "| Threshold at 1% from | Detected, % | False alarms, % | AUC |\n|---|---|---|---|");
    for (boolean calibrated : List.of(true, false)) {
      JsonNode figures =
          InProcess.json(
              InProcess.words(
                  "detect --json --id run --label fault --model {} --input {} --output {}"
                      + (calibrated ? " --calibrate {}" : ""),
                  model,
                  faults,
                  work.resolve("eastman-alarms.csv"),
                  normal));
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f | %.3f |%n",
          figures.path("thresholdFrom").asText(),
          100 * figures.path("recall").asDouble(),
          100 * figures.path("falseAlarmRate").asDouble(),
          figures.path("auc").asDouble());
    }
  }

  /** The training file has a line for each sensor. */
  private static Path training(Path data, Path work) throws IOException {
    List<String[]> sensors = read(data, "d00");
    var lines = new ArrayList<>(List.of(SENSORS));
    IntStream.range(0, sensors.get(0).length)
        .mapToObj(row -> sensors.stream().map(all -> all[row]).collect(Collectors.joining(",")))
        .forEach(lines::add);
    return Files.write(work.resolve("eastman-training.csv"), lines);
  }

  private static Path runs(Path data, int first, int last, Path file) throws IOException {
    var lines = new ArrayList<>(List.of("run,fault," + SENSORS));
    for (int run = first; run <= last; run++) {
      List<String[]> rows = read(data, String.format(Locale.ROOT, "d%02d_te", run));
      for (int row = 0; row < rows.size(); row++) {
        int fault = row < FIRST_FAULTY_ROW ? 0 : run;
        lines.add(run + "," + fault + "," + String.join(",", rows.get(row)));
      }
    }
    return Files.write(file, lines);
  }

  private static List<String[]> read(Path data, String name) throws IOException {
    Path file = data.resolve("monitor").resolve(name + ".dat.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.US_ASCII)
          .lines()
          .map(line -> line.strip().split("\\s+"))
          .toList();
    }
  }
}
