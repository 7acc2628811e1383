package hankelite.internal.quality;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a model did on some data.
 *
 * @param figures numbers, and maps of numbers, by the names that JSON output gives them
 * @param remark follows the gate's sentence; it may be empty
 * @param outputs each output judged alone, in its own units. None of them passes or fails
 * @param further gates on other measures, which the model must pass too
 */
public record Evaluation(
    Map<String, Object> figures,
    Gate gate,
    String remark,
    Map<String, Gate> outputs,
    List<Gate> further) {
  public Evaluation(
      Map<String, Object> figures, Gate gate, String remark, Map<String, Gate> outputs) {
    this(figures, gate, remark, outputs, List.of());
  }

  public Evaluation(Map<String, Object> figures, Gate gate, String remark) {
    this(figures, gate, remark, Map.of());
  }

  public List<Gate> gates() {
    return Stream.concat(Stream.of(gate), further.stream()).toList();
  }

  public boolean passed() {
    return gates().stream().allMatch(Gate::passed);
  }

  public String verdict() {
    return Stream.concat(gates().stream().map(Gate::sentence), Stream.of(aboutLaggards(), remark))
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** Returns the outputs, of several, that are clearly worse than a baseline, the worst first. */
  public List<Map.Entry<String, Gate>> laggards() {
    return outputs.entrySet().stream()
        .filter(output -> outputs.size() > 1 && lags(output.getValue()))
        .sorted(Comparator.comparingDouble(output -> -timesTheBest(output.getValue())))
        .toList();
  }

  private static boolean lags(Gate gate) {
    return gate.baselines().keySet().stream()
        .anyMatch(baseline -> gate.standing(baseline) == Gate.Standing.WORSE);
  }

  private static double timesTheBest(Gate gate) {
    return gate.own() / Collections.min(gate.baselines().values());
  }

  private String aboutLaggards() {
    List<Map.Entry<String, Gate>> laggards = laggards();
    if (laggards.isEmpty()) {
      return "";
    }
    Gate worst = laggards.get(0).getValue();
    Map.Entry<Baseline, Double> best =
        Collections.min(worst.baselines().entrySet(), Map.Entry.comparingByValue());
    return String.format(
        Locale.ROOT,
        "It trails a baseline on %d of %d outputs: '%s' has %s, and %s has %s.",
        laggards.size(),
        outputs.size(),
        laggards.get(0).getKey(),
        worst.score(),
        best.getKey().phrase,
        show(best.getValue()));
  }

  /** Formats a score for a sentence or a table. */
  public static String show(double value) {
    return String.format(Locale.ROOT, "%.4g", value);
  }
}
