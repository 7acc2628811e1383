package hankelite.internal.symbols.context;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Omissible;
import hankelite.internal.store.JsonValue;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The weights of the features. With none, it gives the automaton's next step and the usual
 * durations.
 *
 * @param keys of the {@link Features}, rising
 * @param weights for each key: one for each class of the next step, and then those of the timing
 * @param timing null if times are not read
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ContextModel(
    Coding coding, long[] keys, double[][] weights, @Omissible @Nullable Timing timing)
    implements Serializable {
  private static final double MAX_WEIGHT = 1e6;

  /**
   * Returns how many weights a feature has for each target: the next step, the wait and the rest.
   */
  public int[] widths() {
    int steps = coding.classes() + 1;
    return timing == null
        ? new int[] {steps}
        : new int[] {steps, timing.waiting().width(), timing.rest().width()};
  }

  public int width() {
    return Arrays.stream(widths()).sum();
  }

  /** Returns this model with other weights. Those of each target come a feature at a time. */
  public ContextModel with(double[][] byTarget) {
    int[] widths = widths();
    var rows = new double[keys.length][width()];
    for (int target = 0, from = 0; target < widths.length; from += widths[target++]) {
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(byTarget[target], i * widths[target], rows[i], from, widths[target]);
      }
    }
    return new ContextModel(coding, keys, rows, timing);
  }

  /** Does the reverse for numbers that are laid out as the weights are. */
  public double[][] byTarget(double[][] rows) {
    int[] widths = widths();
    var byTarget = new double[widths.length][];
    for (int target = 0, from = 0; target < widths.length; from += widths[target++]) {
      byTarget[target] = new double[rows.length * widths[target]];
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(rows[i], from, byTarget[target], i * widths[target], widths[target]);
      }
    }
    return byTarget;
  }

  /** Reads that of a model with so many symbols. */
  public static ContextModel read(JsonValue json, int symbols) {
    ContextModel model = json.as(ContextModel.class);
    int[] common = model.coding.common();
    json.get("coding")
        .get("common")
        .require(
            IntStream.range(0, common.length)
                .allMatch(i -> common[i] > (i == 0 ? -1 : common[i - 1]) && common[i] < symbols),
            "rising numbers of symbols");
    json.get("keys")
        .require(
            IntStream.range(1, model.keys.length).allMatch(i -> model.keys[i] > model.keys[i - 1]),
            "rising");
    double[][] weights = json.get("weights").matrix(model.keys.length, model.width());
    json.get("weights")
        .require(
            Arrays.stream(weights)
                .flatMapToDouble(Arrays::stream)
                .allMatch(w -> Math.abs(w) <= MAX_WEIGHT),
            "within ±" + MAX_WEIGHT);
    Timing timing = model.timing;
    int classes = model.coding.classes();
    json.get("timing")
        .require(
            timing == null
                ? !model.coding.timed()
                : model.coding.timed()
                    && timing.waiting().usual().length == classes
                    && timing.rest().usual().length >= classes
                    && timing.medianWaits().length == symbols + 1
                    && timing.medianRemaining().length == symbols + 1,
            "there if times are coded, with durations for each symbol");
    return model;
  }

  /** Returns the sum of a known context's features times their weights. */
  public double[] sums(CaseContext context, double[] state) {
    var sums = new double[width()];
    Features.of(
        context,
        state,
        (key, value) -> {
          int feature = Arrays.binarySearch(keys, key);
          if (feature >= 0) {
            Vectors.addTo(sums, value, weights[feature]);
          }
        });
    return sums;
  }

  /** Returns an automaton's distribution of the next step, shape [d + 2], as some sums move it. */
  public double[] next(double[] automaton, double[] sums) {
    var next = new double[automaton.length];
    Arrays.setAll(next, y -> sums[coding.classOf(y, automaton.length - 2)]);
    Softmax.tilt(automaton, next);
    return next;
  }

  /** Returns the durations that some sums give a case which has been idle for some time. */
  public Outlook outlook(CaseContext context, double[] sums, double idle, Outlook.Stage stage) {
    return new Outlook(Objects.requireNonNull(timing), context, sums, idle, stage);
  }

  /** Returns a hash of the weights, which is the same in every process. */
  public int fingerprint() {
    return Arrays.deepHashCode(
        new Object[] {
          keys, weights, coding.common(), coding.inputs().stream().map(Input::name).toList()
        });
  }
}
