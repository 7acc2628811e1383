package hankelite.internal.series.steps;

import hankelite.HankeliteException;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.time.Clock;
import hankelite.internal.time.NumberedDates;
import hankelite.internal.time.TimeRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** What the times of some rows suggest about how they should have been read. */
public final class TimeChecks {
  /** Seconds since 1970 stay below this until the year 5138. */
  private static final double LARGEST_SECONDS = 1e11;

  /** Where this share of the rows repeat a time, the table holds several records. */
  private static final double INTERLEAVED = 0.25;

  private TimeChecks() {}

  /** Refuses to take the phase of numbers that are no seconds. */
  public static void requireSeconds(Records records) {
    SeriesColumns columns = records.columns();
    Optional<String> remedy = columns.cycles().isEmpty() ? Optional.empty() : notSeconds(records);
    if (remedy.isPresent()) {
      throw HankeliteException.badData(
          "The phase of a day or week needs seconds since 1970, and '%s' has numbers such as %s."
              + " %s",
          String.valueOf(columns.time()), Counted.value(records.times().high()), remedy.get());
    }
  }

  private static Optional<String> notSeconds(Records records) {
    SeriesColumns columns = records.columns();
    if (columns.time() == null || records.count() == 0) {
      return Optional.empty();
    }
    double largest = records.times().high();
    if (columns.clock().dated()) {
      return Optional.of("That is after the year 5000, so --time-unit needs a smaller unit.")
          .filter(remedy -> records.times().low() >= LARGEST_SECONDS);
    }
    Optional<String> pattern = NumberedDates.patternOf(records.times());
    if (pattern.isPresent() && columns.clock().unexplained()) {
      return Optional.of("They look like dates: pass --time-format " + pattern.get() + ".");
    }
    String unit =
        largest < 1e3 * LARGEST_SECONDS ? "ms" : largest < 1e6 * LARGEST_SECONDS ? "us" : "ns";
    return largest < LARGEST_SECONDS
        ? Optional.empty()
        : Optional.of("Name their unit, which seems to be --time-unit " + unit + ".");
  }

  /** Says whether times that were read as early 1970 would be recent ones in a larger unit. */
  private static boolean suitALargerUnit(TimeRange span) {
    return DoubleStream.of(1e3, 1e6, 1e9)
        .anyMatch(factor -> factor * span.low() > 5e8 && factor * span.high() < 4e9);
  }

  /** Returns the warnings about the gaps and repeats that {@code coverage} counted. */
  static List<String> warnings(Records records, Coverage coverage) {
    SeriesColumns columns = records.columns();
    var warnings = new ArrayList<String>();
    if (coverage.count(Coverage.GAPS) > 0) {

      warnings.add(
          gaps(coverage.count(Coverage.GAPS))
              + " "
              + gapRemedy(records).orElse("Fill short ones with hankelite prepare --fill N."));
    }
    if (coverage.count(Coverage.REPEATS) > 0) {
      warnings.add(repeats(records, coverage));
    }
    TimeRange span = records.times();
    if (columns.clock().dated()
        && !columns.cycles().isEmpty()
        && (suitALargerUnit(span) || NumberedDates.patternOf(span).isPresent())) {
      warnings.add(
          "The times are read as %s to %s, and --phase follows that. If it is wrong, %s."
              .formatted(
                  columns.clock().show(span.low()),
                  columns.clock().show(span.high()),
                  suitALargerUnit(span)
                      ? "give --time-unit a larger unit"
                      : "pass --time-format in place of --time-unit"));
    }
    if (!columns.clock().dated()
        && columns.cycles().stream().anyMatch(cycle -> span.high() - span.low() < cycle.seconds)) {
      warnings.add(
          "Read as seconds, the times from %s span less than one period of --phase. If they are not seconds, pass --time-unit or --time-format, or write them as dates."
              .formatted(Counted.value(span.low()) + " to " + Counted.value(span.high())));
    }
    return warnings;
  }

  /** Returns the sentence that counts gaps. */
  public static String gaps(long count) {
    return "Time has " + Counted.of(count, "gap") + ", which no window spans.";
  }

  /** Returns the flag that the gaps suggest, as a sentence; nothing if they follow no pattern. */
  static Optional<String> gapRemedy(Records records) {
    Clock clock = records.columns().clock();
    OptionalDouble regular = records.steps().regularGap(clock.longestStep(records.medianStep()));
    return regular.stream()
        .mapToObj(clock::showStep)
        .findFirst()
        .map(
            gap ->
                "Most gaps are alike, as over weekends. If the rows across them are consecutive,"
                    + " pass --max-gap "
                    + gap
                    + ".");
  }

  private static String repeats(Records records, Coverage coverage) {
    SeriesColumns columns = records.columns();
    long count = coverage.count(Coverage.REPEATS);
    double first = records.firstRepeatedTime();
    String remedy = "If they are copies, remove them, or merge them with hankelite prepare.";
    if (count >= INTERLEAVED * coverage.count(Coverage.ROWS) && columns.id() == null) {
      throw HankeliteException.badData(
          "The time of the row before is repeated in %s, first at %s. If they belong to different"
              + " records, name their column with --id. If they are different tags or copies, merge"
              + " them with hankelite prepare. If they are consecutive steps, leave out --time.",
          Counted.of(count, "row"), columns.clock().show(first));
    } else if (count < INTERLEAVED * coverage.count(Coverage.ROWS)
        && columns.clock().isRepeatedSomewhere(first)) {
      remedy =
          "That is an hour which clocks repeat in autumn: name the clock with --zone, or write"
              + " times with their offsets.";
    }
    return "The time of the row before is repeated in %s, first at %s. They were read in file order. %s"
        .formatted(Counted.of(count, "row"), columns.clock().show(first), remedy);
  }
}
