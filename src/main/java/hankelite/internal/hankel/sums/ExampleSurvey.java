package hankelite.internal.hankel.sums;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.quality.Extremes;
import hankelite.internal.quality.Ranges;
import hankelite.internal.quality.Spike;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * What a first look at raw examples finds: enough to refuse them, plan a fit and encode them.
 *
 * @param inputSizes each size that steps have, with the input position where it first appears
 * @param outputSizes the same for outputs
 * @param counts the number of examples of each length
 * @param heldOut how many examples are held out
 * @param inputs the summary of all steps; meaningful when they have one size
 * @param outputs the same for outputs
 * @param inputValues the extremes of the steps; of no columns if a file kept none
 */
public record ExampleSurvey(
    Map<Integer, Long> inputSizes,
    Map<Integer, Long> outputSizes,
    SortedMap<Integer, Long> counts,
    long heldOut,
    Scatter inputs,
    Scatter outputs,
    Extremes inputValues,
    Extremes outputValues)
    implements Serializable {

  /** The most values that one step, or one output, may have. */
  public static final int MAX_WIDTH = 1024;

  /** The pass that makes a survey. */
  public static final Fold<Batch, ExampleSurvey> PASS = new Pass();

  /** Surveys raw examples, and refuses those that no method can use. */
  public static ExampleSurvey of(Partitioned<Batch> raw, LongFunction<String> describe) {
    ExampleSurvey survey = raw.fold("reading", PASS);
    survey.check(describe);
    return survey;
  }

  public Ranges inputRanges() {
    return inputValues.ranges();
  }

  /** Returns how many examples the sums amount to, of which old ones may count for less. */
  public double weight() {
    return Math.min(outputs.count(), (double) examples());
  }

  public int outputSize() {
    return outputs.mean().length;
  }

  public long examples() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private void check(LongFunction<String> describe) {
    if (examples() == 0 || inputSizes.isEmpty()) {
      throw HankeliteException.badData(
          "The input has no example with both steps and an output. Check the paths and columns.");
    }
    checkSizes("step", inputSizes, describe);
    checkSizes("output", outputSizes, describe);
    if (!inputs.isFinite() || !outputs.isFinite()) {
      throw HankeliteException.badData(
          "Some values are so large that their squares overflow. Scale them to below 1e150.");
    }
  }

  private static void checkSizes(
      String role, Map<Integer, Long> sizes, LongFunction<String> describe) {
    List<Map.Entry<Integer, Long>> seen =
        sizes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList();
    int size = seen.get(0).getKey();
    String where = describe.apply(seen.get(0).getValue());
    if (seen.size() > 1) {
      throw HankeliteException.badData(
          "%s: each %s has %d values, but %d at %s. Give every %s the same size.",
          describe.apply(seen.get(1).getValue()), role, seen.get(1).getKey(), size, where, role);
    }
    if (size > MAX_WIDTH) {
      throw HankeliteException.badData(
          "%s: each %s has %d values, past the limit of %d. Select or combine some.",
          where, role, size, MAX_WIDTH);
    }
  }

  /** Returns the survey that counts only some lengths. */
  public ExampleSurvey only(Set<Integer> lengths) {
    var kept = new TreeMap<>(counts);
    kept.keySet().retainAll(lengths);
    return new ExampleSurvey(
        inputSizes, outputSizes, kept, heldOut, inputs, outputs, inputValues, outputValues);
  }

  /** Returns the survey whose summaries count each example {@code weight} times. */
  public ExampleSurvey weighted(double weight) {
    return new ExampleSurvey(
        inputSizes,
        outputSizes,
        counts,
        heldOut,
        inputs.weighted(weight),
        outputs.weighted(weight),
        inputValues,
        outputValues);
  }

  public ExampleSurvey merge(ExampleSurvey other) {
    var merged =
        new ExampleSurvey(
            new TreeMap<>(inputSizes),
            new TreeMap<>(outputSizes),
            new TreeMap<>(counts),
            heldOut + other.heldOut,
            mergeAlike(inputs, other.inputs),
            mergeAlike(outputs, other.outputs),
            inputs.count() == 0
                ? other.inputValues
                : other.inputs.count() == 0 ? inputValues : inputValues.union(other.inputValues),
            outputs.count() == 0
                ? other.outputValues
                : other.outputs.count() == 0
                    ? outputValues
                    : outputValues.union(other.outputValues));
    other.inputSizes.forEach((size, at) -> merged.inputSizes.merge(size, at, Math::min));
    other.outputSizes.forEach((size, at) -> merged.outputSizes.merge(size, at, Math::min));
    other.counts.forEach((length, count) -> merged.counts.merge(length, count, Long::sum));
    return merged;
  }

  /** Unequal sizes are left for {@link #check}, which can say where they are. */
  private static Scatter mergeAlike(Scatter a, Scatter b) {
    return a.count() == 0 || a.mean().length == b.mean().length ? a.merge(b) : a;
  }

  record Pass() implements Fold<Batch, ExampleSurvey> {

    @Override
    public ExampleSurvey over(Iterator<Batch> batches) {
      var inputSizes = new TreeMap<Integer, Long>();
      var outputSizes = new TreeMap<Integer, Long>();
      var counts = new TreeMap<Integer, Long>();
      long heldOut = 0;
      Scatter inputs = Scatter.EMPTY;
      Scatter outputs = Scatter.EMPTY;
      var inputValues = new Extremes(0);
      var outputValues = new Extremes(0);
      while (batches.hasNext()) {
        Batch batch = batches.next();
        if (batch.length() > 0) {
          int size = batch.inputs()[0].length;
          inputSizes.merge(size, batch.origin(), Math::min);
          for (double[][] step : batch.inputs()) {
            inputValues = with(inputValues, step);
          }
          inputs = size > MAX_WIDTH ? inputs : mergeAlike(inputs, Scatter.of(batch.inputs()));
        }
        for (int length : batch.labeledLengths()) {
          double[][] present = batch.presentOutputs(length);
          outputSizes.merge(present.length, batch.origin(), Math::min);
          outputs = present.length > MAX_WIDTH ? outputs : mergeAlike(outputs, Scatter.of(present));
          outputValues = with(outputValues, present);
          counts.merge(length, (long) present[0].length, Long::sum);
          heldOut += batch.heldOut() ? present[0].length : 0;
        }
      }
      return new ExampleSurvey(
          inputSizes, outputSizes, counts, heldOut, inputs, outputs, inputValues, outputValues);
    }

    /** Adds values, unless they have a size that {@link #check} will refuse. */
    private static Extremes with(Extremes known, double[][] values) {
      Extremes all =
          known.columns() == 0 && values.length <= MAX_WIDTH ? new Extremes(values.length) : known;
      if (all.columns() == values.length) {
        all.add(values);
      }
      return all;
    }

    @Override
    public ExampleSurvey merge(ExampleSurvey earlier, ExampleSurvey later) {
      return earlier.merge(later);
    }
  }

  /**
   * Returns a warning for each input and output of the surveyed examples that has spikes. They are
   * not left out, because products of inputs make real values that look like them.
   */
  public List<String> spikes(
      Partitioned<Batch> raw,
      IntFunction<String> inputName,
      IntFunction<String> outputName,
      LongFunction<String> describe) {
    return Stream.concat(
            Spike.in(raw, inputValues, Batch::showInputs).stream()
                .map(far -> far.describe(inputName.apply(far.column()), describe)),
            Spike.in(raw, outputValues, Batch::showOutputs).stream()
                .map(far -> far.describe(outputName.apply(far.column()), describe)))
        .map(found -> found + ", which can ruin the fit. Correct or remove such values.")
        .toList();
  }
}
