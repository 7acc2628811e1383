package hankelite.internal.series.steps;

import hankelite.HankeliteException;
import hankelite.internal.quality.Spike;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * The rare values that lie so far from the rest of their column that one would ruin a fit.
 *
 * @param faults those that must not be learned from
 * @param pulses those of inputs that the outputs answer, which are what a model should learn from
 */
public record SpikedColumns(List<Spike> faults, List<Spike> pulses, List<String> names) {

  /** The fewest earlier rows that the records' blocks must come with. */
  public static final int CONTEXT = PulseResponses.SPAN;

  public static final String LEFT_OUT = "spikes left out";

  /** A value that lies so many of its column's ranges out was not measured. */
  private static final double CODE_RANGES = 100;

  /** Looks in an interval, and in the rows before it that its first windows read. */
  public static SpikedColumns of(Records records, Interval interval, int window) {
    List<Spike> spikes =
        Spike.in(
            records.within(interval, window), records.values(interval, window), RowChecks.VALUES);
    List<Spike> answered = PulseResponses.answered(records, interval, spikes);
    return new SpikedColumns(
        spikes.stream().filter(spike -> !answered.contains(spike)).toList(),
        answered,
        records.columns().numeric());
  }

  /**
   * Says whether any of the last so many columns spikes as a habit: more than once, and not so far
   * as a code.
   */
  public boolean recurInLast(int columns) {
    return faults.stream()
        .anyMatch(
            spike ->
                spike.column() >= names.size() - columns
                    && spike.count() > 1
                    && Math.abs(spike.value() - spike.high())
                        < CODE_RANGES * (spike.high() - spike.low()));
  }

  public long count() {
    return faults.stream().mapToLong(Spike::count).sum();
  }

  /** Returns the records with each fault made a missing value. It closes any that it replaces. */
  public Records leftOutOf(Records records, int context) {
    if (faults.isEmpty()) {
      return records;
    }
    List<Spike> blanked = faults;
    try (records) {
      return Records.of(
          records.rows().map(block -> without(blanked, block)), records.columns(), context);
    }
  }

  private static RowBlock without(List<Spike> spikes, RowBlock block) {
    double[][] numbers = block.numbers().clone();
    for (Spike spike : spikes) {
      numbers[spike.column()] = spike.leftOutOf(numbers[spike.column()]);
    }
    return block.withOtherNumbers(numbers);
  }

  /** Says what was left out, and what was kept. {@code describe} names a position. */
  public List<String> warnings(LongFunction<String> describe) {
    return Stream.concat(
            faults.stream()
                .map(
                    spike ->
                        describe(spike, describe)
                            + ", which the fit takes as missing. Name a code for missing values"
                            + " with --missing."),
            pulses.stream()
                .map(
                    spike ->
                        describe(spike, describe)
                            + ", which the fit keeps, since the outputs answer the inputs there."
                            + " If they mark missing values, name them with --missing."))
        .toList();
  }

  /** Refuses faults in a batch. Leaving out what one batch shows would spoil exact merges. */
  public void requireNoFaults(LongFunction<String> describe) {
    if (!faults.isEmpty()) {
      throw HankeliteException.badData(
          "%s, which would ruin every model of these statistics. Name such values with --missing,"
              + " or drop lone ones with hankelite prepare --drop-spikes.",
          describe(faults.get(0), describe));
    }
  }

  private String describe(Spike spike, LongFunction<String> describe) {
    return spike.describe("the column '" + names.get(spike.column()) + "'", describe);
  }
}
