package hankelite.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Alarms on real records, each of which is fitted on its first rows and judged on the others. */
final class PlantAlarms {
  private static final int PUMP_ROWS = 400;
  private static final int HEALTHY_ROWS = 3000;
  private static final double SERVER_SHARE = 0.15;
  private static final int QUIET_ROWS = 30;

  private final Path work;
  private final boolean timed;
  private long hits;
  private long faulty;
  private long falseAlarms;
  private long normal;
  private long incidents;
  private long falseIncidents;

  private PlantAlarms(Path work, boolean timed) {
    this.work = work;
    this.timed = timed;
  }

  static void pump(Path folder, Path work, boolean timed) throws IOException {
    var valves = new PlantAlarms(work, timed);
    List<Path> files = files(folder, "valve");
    for (Path file : files) {
      valves.pumpRun(file, PUMP_ROWS, line -> line.split(";", -1)[9].startsWith("1"));
    }
    var healthy = new PlantAlarms(work, timed);
    healthy.pumpRun(folder.resolve("anomaly-free.csv.gz"), HEALTHY_ROWS, line -> false);
    System.out.printf(
        Locale.ROOT,
        "| Pump%s: F1; false alarms; incidents a run | %.3f; %.1f%%; %.2f |%n| Healthy pump%1$s:"
            + " rows in alarm | %.1f%% |%n",
        valves.flag(),
        2.0 * valves.hits / (valves.hits + valves.falseAlarms + valves.faulty),
        valves.percentFalse(),
        (double) valves.incidents / files.size(),
        healthy.percentFalse());
  }

  private void pumpRun(Path file, int trained, Predicate<String> isFaulty) throws IOException {
    List<String> lines = lines(file);
    String sensors = String.join(",", Arrays.asList(lines.get(0).split(";", -1)).subList(1, 9));
    run(lines, trained, "datetime", sensors, isFaulty);
  }

  static void servers(Path folder, Path work, boolean timed) throws IOException {
    List<String[]> windows =
        Files.readAllLines(folder.resolve("windows.csv")).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .toList();
    var servers = new PlantAlarms(work, timed);
    long caught = 0;
    for (Path file : files(folder, "")) {
      String name = file.getFileName().toString();
      List<String[]> own = windows.stream().filter(window -> window[0].equals(name)).toList();
      List<String> lines = lines(file);
      List<String> alarms =
          servers.run(
              lines,
              (int) (SERVER_SHARE * (lines.size() - 1)),
              "timestamp",
              "value",
              line -> own.stream().anyMatch(window -> holds(window, line)));
      caught += own.stream().filter(w -> alarms.stream().anyMatch(line -> holds(w, line))).count();
    }
    System.out.printf(
        Locale.ROOT,
        "| Servers%s: windows caught of %d; false incidents; normal rows in alarm | %d; %d; %.1f%%"
            + " |%n",
        servers.flag(),
        windows.size(),
        caught,
        servers.falseIncidents,
        servers.percentFalse());
  }

  private static boolean holds(String[] window, String line) {
    String time = line.substring(0, line.indexOf(','));
    return time.compareTo(window[1]) >= 0 && time.compareTo(window[2]) <= 0;
  }

  /** Counts the rows after those of the fit, and returns the ones in alarm. */
  private List<String> run(
      List<String> lines, int trained, String time, String outputs, Predicate<String> isFaulty)
      throws IOException {
    Path model = work.resolve("alarms.json");
    Path scored = work.resolve("alarms.csv");
    var fit =
        new ArrayList<>(
            InProcess.words(
                "fit series --input {} --model {} --outputs {}",
                Files.write(work.resolve("normal.csv"), lines.subList(0, 1 + trained)),
                model,
                outputs));
    fit.addAll(timed ? List.of("--time", time) : List.of());
    InProcess.run(fit);
    InProcess.run(
        InProcess.words(
            "detect --model {} --input {} --output {}",
            model,
            Files.write(work.resolve("all.csv"), lines),
            scored));

    List<String> answers = Files.readAllLines(scored);
    var alarms = new ArrayList<String>();
    for (int row = 1 + trained, last = -QUIET_ROWS; row < lines.size(); row++) {
      boolean fault = isFaulty.test(lines.get(row));
      faulty += fault ? 1 : 0;
      normal += fault ? 0 : 1;
      // Only an alarm has a kind.
      if (!answers.get(row).endsWith(",")) {
        alarms.add(lines.get(row));
        hits += fault ? 1 : 0;
        falseAlarms += fault ? 0 : 1;
        boolean opens = row - last > QUIET_ROWS;
        incidents += opens ? 1 : 0;
        falseIncidents += opens && !fault ? 1 : 0;
        last = row;
      }
    }
    return alarms;
  }

  private String flag() {
    return timed ? " with `--time`" : "";
  }

  private double percentFalse() {
    return 100.0 * falseAlarms / normal;
  }

  private static List<Path> files(Path folder, String prefix) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.getFileName().toString().matches(prefix + ".*\\.gz"))
          .sorted()
          .toList();
    }
  }

  private static List<String> lines(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }
}
