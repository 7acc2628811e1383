package hankelite.bench;

import hankelite.testing.PublicLog;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fits of the incident log with its times and inputs. */
final class CaseSpeed {
  private static final PublicLog LOG = PublicLog.INCIDENTS;
  private static final String FIT =
      "fit symbols --input {} --model " + Launch.WORK.resolve("model.json") + LOG.flags;

  /** Prints the CPU seconds of the NumPy version's fit alone, and then those of a whole command. */
  private static final String BOTH =
      """
      import datetime, os, subprocess, sys, time
      from xml.etree import ElementTree
      sys.path.insert(0, sys.argv[1])
      import cases
      def event(element):
          cells = {cell.get("key"): cell.get("value") for cell in element}
          at = int(datetime.datetime.fromisoformat(cells["time:timestamp"]).timestamp())
          inputs = {name: cells[name] for name in sys.argv[3].split(",") if name in cells}
          return cells["concept:name"] + "+" + cells["lifecycle:transition"], at, inputs
      traces = ElementTree.parse(sys.argv[2]).iterfind("{*}trace")
      log = [[event(element) for element in trace.iterfind("{*}event")] for trace in traces]
      start = time.process_time()
      cases.fit(log)
      print(time.process_time() - start)
      subprocess.run(sys.argv[4:], check=True, capture_output=True)
      print(os.times().children_user + os.times().children_system)
      """;

  private CaseSpeed() {}

  private static Path training(Path data, int copies) throws IOException {
    return PublicLog.part(
        data.resolve(LOG.file()),
        false,
        copies,
        Launch.WORK.resolve("incidents-" + copies + ".xes"));
  }

  /** The peer lies beside the public data, and runs on one thread, where it takes least. */
  static void printAgainstReference(Path data) throws IOException {
    Path reference = data.resolveSibling("reference");
    if (!Files.isDirectory(reference)) {
      System.err.println("Leaving out the row that needs a peer: " + reference + " is absent.");
      return;
    }
    Path log = training(data, 1);
    var command =
        new ArrayList<>(
            List.of("python3", "-B", "-c", BOTH, reference.toString(), log.toString(), LOG.inputs));
    command.addAll(InProcess.words("submit-scripts/hankelite " + FIT, log));
    var both = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    both.environment().put("OPENBLAS_NUM_THREADS", "1");
    double[] seconds =
        new String(both.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .mapToDouble(Double::parseDouble)
            .toArray();
    Speed.row(
        "CPU time of `fit symbols --durations` on the incident log, over NumPy's",
        "%.2f×",
        seconds[1] / seconds[0],
        "%.1f s and %.1f s",
        seconds[1],
        seconds[0]);
  }

  static void printTenTimesTheCases(Path data) throws IOException {
    double once = Launch.onSpark("1g", FIT, training(data, 1));
    double tenfold = Launch.onSpark("1g", FIT, training(data, 10));
    Speed.row(
        "Time for ten times those cases in a 1 GiB heap",
        "%.1f×",
        tenfold / once,
        "%.0f s and %.0f s",
        tenfold,
        once);
  }
}
