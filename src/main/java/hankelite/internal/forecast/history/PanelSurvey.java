package hankelite.internal.forecast.history;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.quality.Spike;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.time.Cadence;
import hankelite.internal.time.OpenHours;
import hankelite.internal.time.Timetable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How many ids there are, how long they are, and what is odd about them. */
public final class PanelSurvey implements Serializable {
  private static final long serialVersionUID = 1;

  /** Lengths are counted exactly up to here, past which they change no choice. */
  private static final int LONG = 50_000;

  /** Where this share of the times have rows that differ, they are no corrections. */
  private static final double DIFFERING = 0.05;

  /** Where this share of the rows of counts are absent, they may well be zeros. */
  private static final double SPARSE = 0.1;

  /** Among many ids with fewer values, some show a wide gap by chance. */
  private static final int FEWEST_FOR_A_SPIKE = 12;

  private enum Oddity {
    OTHER_STEP,
    EMPTY,
    BLANK_OUTPUT,
    REPEATS,
    HOLES,
    BLANK_INPUTS,
    SPIKES
  }

  private final List<Named> odd =
      Stream.generate(Named::new).limit(Oddity.values().length).toList();

  private final TreeMap<Integer, Long> channelsOfLength = new TreeMap<>();
  private final TreeMap<Integer, Long> idsOfSeason = new TreeMap<>();
  private final List<TreeMap<String, Long>> rowsOfLevel = new ArrayList<>();
  private long ids;
  private long rows;
  private long repeats;
  private long differing;
  private long missing;
  private long absent;
  private boolean onlyCounts = true;
  private double latest = Double.NEGATIVE_INFINITY;

  record Pass(SeriesColumns columns) implements Fold<History, PanelSurvey> {
    @Override
    public PanelSurvey over(Iterator<History> histories) {
      var survey = new PanelSurvey();
      columns.categories().forEach(name -> survey.rowsOfLevel.add(new TreeMap<>()));
      histories.forEachRemaining(history -> survey.add(history, columns.outputs()));
      return survey;
    }

    @Override
    public PanelSurvey merge(PanelSurvey earlier, PanelSurvey later) {
      for (Oddity each : Oddity.values()) {
        earlier.named(each).merge(later.named(each));
      }
      earlier.ids += later.ids;
      earlier.rows += later.rows;
      earlier.repeats += later.repeats;
      earlier.differing += later.differing;
      earlier.missing += later.missing;
      earlier.absent += later.absent;
      earlier.onlyCounts &= later.onlyCounts;
      addAll(earlier.channelsOfLength, later.channelsOfLength);
      addAll(earlier.idsOfSeason, later.idsOfSeason);
      for (int c = 0; c < earlier.rowsOfLevel.size(); c++) {
        addAll(earlier.rowsOfLevel.get(c), later.rowsOfLevel.get(c));
      }
      earlier.latest = Math.max(earlier.latest, later.latest);
      return earlier;
    }

    private static <K> void addAll(Map<K, Long> counts, Map<K, Long> more) {
      more.forEach((key, count) -> counts.merge(key, count, Long::sum));
    }
  }

  @SuppressWarnings("EnumOrdinal") // The lists follow the constants.
  private Named named(Oddity oddity) {
    return odd.get(oddity.ordinal());
  }

  private void add(History history, List<String> outputs) {
    String name = Named.id(history.id());
    Cadence own = history.faults().otherStep();
    if (!history.isUsable()) {
      named(own == null ? Oddity.EMPTY : Oddity.OTHER_STEP)
          .add(own == null ? name : name + " (" + own.show() + ")");
      return;
    }
    int origin = history.origin();
    ids++;
    rows += origin + 1L;
    repeats += history.faults().repeats();
    differing += history.faults().differing();
    if (history.faults().repeats() > 0) {
      named(Oddity.REPEATS).add(name);
    }
    latest = Math.max(latest, history.times()[origin]);
    addHoles(history, origin);
    addInputs(history, origin);
    for (int output = 0; output < outputs.size(); output++) {
      String column = outputs.get(output);
      addChannel(history.values()[output], () -> "'" + column + "' of " + name);
    }
  }

  /** Counts the open steps that have no row, and the values that those and blank cells lack. */
  private void addHoles(History history, int origin) {
    Timetable timetable = history.timetable();
    OpenHours hours = timetable.upTo(origin);
    int day = history.cadence().rowsInADay();
    idsOfSeason.merge(day == 0 ? 0 : Channel.seasonOf(day, hours), 1L, Long::sum);
    var begun = new boolean[history.values().length];
    long before = missing;
    for (int row = 0; row <= origin; row++) {
      long apart = row == 0 ? 1 : history.steps()[row] - history.steps()[row - 1];
      long skipped =
          apart == 1 || history.isBridged(row - 1, row)
              ? 0
              : hours.place(timetable.slot(row)) - hours.place(timetable.slot(row - 1) + 1);
      absent += skipped;
      for (int output = 0; output < begun.length; output++) {
        boolean blank = Double.isNaN(history.values()[output][row]);
        if (begun[output]) {
          missing += skipped + (blank && hours.isOpen(timetable.slot(row)) ? 1 : 0);
        }
        begun[output] |= !blank;
      }
    }
    if (missing > before) {
      named(Oddity.HOLES).add(Named.id(history.id()));
    }
  }

  private void addInputs(History history, int origin) {
    boolean blank = false;
    for (int row = 0; row <= origin; row++) {
      for (double[] input : history.numbers()) {
        blank |= Double.isNaN(input[row]) && history.isMeasured(row);
      }
      for (int c = 0; c < rowsOfLevel.size(); c++) {
        String level = history.levels()[c][row];
        if (level != null && history.isMeasured(row)) {
          rowsOfLevel.get(c).merge(level, 1L, Long::sum);
        }
      }
    }
    if (blank) {
      named(Oddity.BLANK_INPUTS).add(Named.id(history.id()));
    }
  }

  private void addChannel(double[] values, Supplier<String> name) {
    int length = (int) Arrays.stream(values).filter(value -> !Double.isNaN(value)).count();
    onlyCounts &= History.areCounts(values);
    if (length == 0) {
      named(Oddity.BLANK_OUTPUT).add(name.get());
      return;
    }
    channelsOfLength.merge(Math.min(LONG, length), 1L, Long::sum);
    if (length >= FEWEST_FOR_A_SPIKE) {
      Spike.in(values)
          .ifPresent(
              spike -> {
                String more = spike.count() > 1 ? " and " + (spike.count() - 1) + " more" : "";
                named(Oddity.SPIKES)
                    .add(name.get() + " (" + Counted.value(spike.value()) + more + ")");
              });
    }
  }

  void requireUsable(Cadence cadence) {
    if (ids() == 0) {
      throw HankeliteException.badData(
          "There is nothing to forecast. %s",
          skipped() == 0
              ? "No rows were read. Check the input, --from and --until."
              : String.join(" ", warnings(cadence)));
    }
    if (differing > DIFFERING * rows()) {
      throw HankeliteException.badData(
          "%,d of %,d times have several rows that differ, in %s. If they belong to different"
              + " series, name their column with --id. If they are parts of one value, add them up"
              + " with 'hankelite prepare --aggregate sum'.",
          differing, rows(), named(Oddity.REPEATS).list());
    }
  }

  /** Refuses counts of which so many rows are absent that those may stand for zeros. */
  public void requireFewAbsent(Cadence cadence) {

    if (onlyCounts && absent > SPARSE * (absent + rows())) {
      throw HankeliteException.badData(
          "The values are whole numbers above 0, and %,d of %,d steps of %s have no row. Pass"
              + " --absent zero if nothing happened there, or --absent missing if it is not known.",
          absent, absent + rows(), cadence.show());
    }
  }

  /** Returns a sentence on each sort of id, output or row that was left out, merged or filled. */
  public List<String> warnings(Cadence cadence) {
    return Stream.of(
            named(Oddity.OTHER_STEP)
                .warning(
                    "Skipped %s whose time step is not "
                        + cadence.show()
                        + ", or is uneven: %s. Resample with 'hankelite prepare'."),
            named(Oddity.EMPTY).warning("Skipped %s with no values: %s."),
            named(Oddity.BLANK_OUTPUT)
                .warning("There are no values, and so no forecasts, for %2$s."),
            named(Oddity.REPEATS)
                .warning(
                    "Merged "
                        + Counted.of(repeats, "row")
                        + " into the row before on the same time step, in %2$s. The last value"
                        + " counts. To add such rows up, use 'hankelite prepare --aggregate sum'."),
            named(Oddity.SPIKES)
                .warning(
                    "Spikes lie far outside the other values in %2$s. Forecasts pass over those"
                        + " that no season or input explains, and scores count them. If they are"
                        + " codes for missing values, name them with --missing."),
            named(Oddity.HOLES)
                .warning(
                    "Filled "
                        + Counted.of(filled(), "missing value")
                        + " from those around them, in %2$s. Filled values are never scored."),
            named(Oddity.BLANK_INPUTS)
                .warning(
                    "Inputs are blank, or their rows absent, in the history of %2$s. They are taken"
                        + " to be as usual."))
        .flatMap(warning -> warning)
        .toList();
  }

  /** Returns how many ids can be used. */
  public long ids() {
    return ids;
  }

  public long skipped() {
    return named(Oddity.OTHER_STEP).count() + named(Oddity.EMPTY).count();
  }

  public long rows() {
    return rows;
  }

  public long filled() {
    return missing;
  }

  /** Returns the last time with an output. */
  public double latest() {
    return latest;
  }

  /** Returns the open steps in the day or week of most ids, or 0 for steps that have neither. */
  public int openSeason() {
    return Collections.max(idsOfSeason.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** Returns the levels of each input that holds text, with the most frequent first. */
  public List<List<String>> levels() {
    return rowsOfLevel.stream()
        .map(
            rows ->
                rows.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .toList())
        .toList();
  }

  public long channels() {
    return channels(0);
  }

  /** Returns how many channels have at least so many measured values. */
  public long channels(int length) {
    return channelsOfLength.tailMap(length).values().stream().mapToLong(count -> count).sum();
  }

  /** Returns the length of the channel that holds the median value. */
  public int usualLength() {
    long remaining =
        channelsOfLength.entrySet().stream()
                .mapToLong(each -> each.getKey() * each.getValue())
                .sum()
            / 2;
    for (Map.Entry<Integer, Long> each : channelsOfLength.entrySet()) {
      remaining -= each.getKey() * each.getValue();
      if (remaining <= 0) {
        return each.getKey();
      }
    }
    return 0;
  }
}
