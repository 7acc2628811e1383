package hankelite.internal.forecast.proposals;

import hankelite.HankeliteException;
import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.Omissible;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Holidays;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What is known ahead of the rows that are forecast.
 *
 * @param numbers how many inputs are numbers
 * @param levels those of each other input; the first is the usual one, which has no effect
 * @param holidayNames the holidays that have an effect of their own, beside that of any holiday
 * @param day the length of a day in the times' own unit, if effects vary over it, or else 0
 * @param bent whether the effect of a number may bend
 * @param yearly whether the time of year is an input
 */
public record Inputs(
    int numbers,
    List<List<String>> levels,
    @Omissible @Nullable String holidays,
    List<String> holidayNames,
    double day,
    boolean bent,
    boolean yearly)
    implements Serializable {
  public static final Inputs NONE = new Inputs(0, List.of(), null, List.of(), 0, false, false);

  /** Bends take so many rows of an id to learn. */
  private static final int ROWS_TO_BEND = 400;

  private static final int ROWS_IN_A_DAY = 12;

  /** Past so many features, effects do without the time of day, and then without bends. */
  private static final int MOST_FEATURES = 320;

  /** Returns the inputs of a panel, in as much detail as its ids can learn. */
  public static Inputs of(Panel panel, Horizon horizon, @Nullable Holidays holidays) {
    SeriesColumns columns = panel.columns();
    List<List<String>> levels = panel.survey().levels();
    int count = levels.stream().mapToInt(List::size).sum();
    if (count > Limits.MAX_KNOWN_LEVELS) {
      throw HankeliteException.badData(
          "The inputs %s have %,d levels, past the limit of %d for a forecast. Merge rare levels,"
              + " or name a column that tells series apart with --id.",
          String.join(", ", columns.categories()), count, Limits.MAX_KNOWN_LEVELS);
    }
    Cadence cadence = panel.cadence();
    int length = panel.survey().usualLength();
    long today = (long) (panel.survey().latest() / Clock.DAY);
    List<String> names =
        holidays == null
            ? List.of()
            : LongStream.range(today - 3 * 366, today)
                .mapToObj(holidays::on)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    boolean bent = length >= ROWS_TO_BEND;
    double day =
        columns.clock().dated()
            ? cadence.rowsInADay() >= ROWS_IN_A_DAY ? Clock.DAY : 0
            : horizon.season() >= ROWS_IN_A_DAY * 2 ? horizon.season() * cadence.size() : 0;
    List<Inputs> choices =
        IntStream.range(0, 3)
            .mapToObj(
                choice ->
                    new Inputs(
                        columns.inputs().size() - levels.size(),
                        levels,
                        holidays == null ? null : holidays.code(),
                        names,
                        bent && choice < 1 ? day : 0,
                        bent && choice < 2,
                        cadence.days() <= 1 && length * cadence.days() > 1.5 * 365))
            .toList();
    return choices.stream()
        .filter(each -> each.features() <= MOST_FEATURES)
        .findFirst()
        .orElse(choices.get(2));
  }

  /** Says whether the user has named any. */
  public boolean areNamed() {
    return numbers > 0 || !levels.isEmpty() || holidays != null;
  }

  public boolean needDates() {
    return holidays != null || yearly;
  }

  boolean isEmpty() {
    return numbers == 0 && levels.stream().allMatch(each -> each.size() < 2) && !needDates();
  }

  /** Returns the group of each feature. Those of a group have weights of about one size. */
  public int[] groups() {
    return Features.groups(this);
  }

  /** Returns how many of the first features are of what the user has named. */
  public int namedFeatures() {
    return new Inputs(numbers, levels, holidays, holidayNames, day, bent, false).features();
  }

  public int features() {
    return groups().length;
  }
}
