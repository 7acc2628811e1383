package hankelite.bench;

import static hankelite.bench.InProcess.words;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Measures {@code fit symbols --durations --inputs} on the public logs. */
final class CaseAccuracy {
  private static final double DAY = 86_400;

  private CaseAccuracy() {}

  /** Prints the wanted rows, such as logs-loans. */
  static void print(Path data, Path scratch, Predicate<String> wanted) throws IOException {
    List<PublicLog> logs =
        Stream.of(PublicLog.values())
            .filter(log -> wanted.test("logs-" + log.name().toLowerCase(Locale.ROOT)))
            .toList();
    if (!logs.isEmpty()) {
      System.out.println(
          "\n"
              + "| Log | Next event, % (order alone) | Wait, MAE in days (medians) | Remaining"
              + " (medians) | 95% intervals hold, % |\n"
              + "|---|---|---|---|---|");
    }
    Path model = scratch.resolve("cases.json");
    for (PublicLog log : logs) {
      Path whole = data.resolve(log.file());
      InProcess.run(
          words(
              "fit symbols --model {} --input {}" + log.flags,
              model,
              PublicLog.part(whole, false, 1, scratch.resolve("train.xes"))));
      JsonNode found =
          InProcess.json(
              words(
                  "evaluate --json --model {} --input {}",
                  model,
                  PublicLog.part(whole, true, 1, scratch.resolve("test.xes"))));
      ToDoubleFunction<String> percent = name -> 100 * found.get(name).asDouble();
      ToDoubleFunction<String> days = name -> found.get(name).asDouble() / DAY;
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f (%.1f) | %.3g (%.3g) | %.3g (%.3g) | %.1f, %.1f |%n",
          log,
          percent.applyAsDouble("accuracy"),
          percent.applyAsDouble("automaton_accuracy"),
          days.applyAsDouble("wait_mae"),
          days.applyAsDouble("medians_wait_mae"),
          days.applyAsDouble("remaining_mae"),
          days.applyAsDouble("medians_remaining_mae"),
          percent.applyAsDouble("wait_coverage"),
          percent.applyAsDouble("remaining_coverage"));
    }
  }
}
