package hankelite.internal.forecast.history;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.quality.Spike;
import hankelite.internal.report.Html;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.time.Cadence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** How many ids there are, how long they are, and what is odd about them. */
public final class FleetSurvey implements Serializable {
  private static final long serialVersionUID = 1;

  /** Lengths are counted exactly up to here, past which they allow every context. */
  private static final int LONG = 20_000;

  /** Where this share of the rows repeat a time, the table holds several ids. */
  private static final double INTERLEAVED = 0.25;

  /** Among many ids with fewer values, some show a wide gap by chance. */
  private static final int FEWEST_FOR_A_SPIKE = 12;

  private final Named otherStep = new Named();
  private final Named empty = new Named();
  private final Named blankOutputs = new Named();
  private final Named repeating = new Named();
  private final Named holed = new Named();
  private final Named spiked = new Named();
  private final TreeMap<Integer, Long> channelsOfLength = new TreeMap<>();
  private long ids;
  private long rows;
  private long repeats;
  private long missing;

  private double earliestEnd = Double.POSITIVE_INFINITY;
  private double latestEnd = Double.NEGATIVE_INFINITY;

  private FleetSurvey() {}

  record Pass(List<String> outputs) implements Fold<History, FleetSurvey> {
    @Override
    public FleetSurvey over(Iterator<History> histories) {
      var survey = new FleetSurvey();
      histories.forEachRemaining(history -> survey.add(history, outputs));
      return survey;
    }

    @Override
    public FleetSurvey merge(FleetSurvey earlier, FleetSurvey later) {
      for (int k = 0; k < earlier.lists().size(); k++) {
        earlier.lists().get(k).merge(later.lists().get(k));
      }
      later.channelsOfLength.forEach(
          (length, count) -> earlier.channelsOfLength.merge(length, count, Long::sum));
      earlier.ids += later.ids;
      earlier.rows += later.rows;
      earlier.repeats += later.repeats;
      earlier.missing += later.missing;
      earlier.earliestEnd = Math.min(earlier.earliestEnd, later.earliestEnd);
      earlier.latestEnd = Math.max(earlier.latestEnd, later.latestEnd);

      return earlier;
    }
  }

  private List<Named> lists() {
    return List.of(otherStep, empty, blankOutputs, repeating, holed, spiked);
  }

  private void add(History history, List<String> outputs) {
    String name = name(history.id());
    Cadence own = history.otherStep();
    if (own != null) {
      otherStep.add(name + " (" + own.show() + ")");
      return;
    }
    if (!history.isUsable()) {
      empty.add(name);
      return;
    }
    ids++;

    earliestEnd = Math.min(earliestEnd, history.end());
    latestEnd = Math.max(latestEnd, history.end());
    rows += history.rows();
    repeats += history.repeats();
    if (history.repeats() > 0) {
      repeating.add(name);
    }
    long before = missing;
    for (int output = 0; output < outputs.size(); output++) {
      double[] values = history.values()[output];
      int[] measured =
          IntStream.range(0, values.length).filter(row -> !Double.isNaN(values[row])).toArray();
      if (measured.length == 0) {
        blankOutputs.add("'" + outputs.get(output) + "' of " + name);
      } else {
        channelsOfLength.merge(Math.min(LONG, measured.length), 1L, Long::sum);
        missing +=
            history.steps()[values.length - 1] - history.steps()[measured[0]] + 1 - measured.length;
        if (measured.length >= FEWEST_FOR_A_SPIKE) {
          addSpike(values, "'" + outputs.get(output) + "' of " + name);
        }
      }
    }
    if (missing > before) {
      holed.add(name);
    }
  }

  private void addSpike(double[] values, String channel) {
    Spike.in(values)
        .ifPresent(
            spike -> {
              String more = spike.count() > 1 ? " and " + (spike.count() - 1) + " more" : "";
              spiked.add(channel + " (" + Counted.value(spike.value()) + more + ")");
            });
  }

  /** Returns what a message calls an id. */
  public static String name(String id) {
    return id.isEmpty() ? "the series" : "'" + Html.clip(id, 60) + "'";
  }

  void requireUsable(SeriesColumns columns, Cadence cadence) {
    if (ids == 0) {
      throw HankeliteException.badData(
          "There is nothing to forecast. %s",
          skipped() == 0
              ? "No rows were read. Check the input, --from and --until."
              : String.join(" ", warnings(cadence)));
    }
    if (columns.id() == null && repeats >= INTERLEAVED * (rows + repeats)) {
      throw HankeliteException.badData(
          "%,d of %,d rows repeat the time of the row before. If they belong to different series,"
              + " name their column with --id. If they are copies, merge them with 'hankelite"
              + " prepare'.",
          repeats, rows + repeats);
    }
  }

  /** Returns a sentence on spikes, and on each sort of id, output or row that was left out. */
  public List<String> faults(Cadence cadence) {
    var warnings = new ArrayList<String>();
    if (otherStep.count() > 0) {
      warnings.add(
          "Skipped %s whose time step is not %s, or is uneven: %s. Resample with 'hankelite prepare'."
              .formatted(Counted.of(otherStep.count(), "id"), cadence.show(), otherStep.list()));
    }
    if (empty.count() > 0) {
      warnings.add(
          "Skipped %s with no values: %s."
              .formatted(Counted.of(empty.count(), "id"), empty.list()));
    }
    if (blankOutputs.count() > 0) {
      warnings.add("There are no values, and so no forecasts, for " + blankOutputs.list() + ".");
    }
    if (repeats > 0) {
      warnings.add(
          "Left out %s on the time step of an earlier row, in %s. To average such rows, use 'hankelite prepare'."
              .formatted(Counted.of(repeats, "row"), repeating.list()));
    }
    if (spiked.count() > 0) {
      warnings.add(
          "Spikes lie far outside the other values in %s. They can ruin those forecasts, their intervals and the scores. Unless they are real, remove them with 'hankelite prepare --drop-spikes', or name a code for missing values with --missing."
              .formatted(spiked.list()));
    }
    return warnings;
  }

  List<String> warnings(Cadence cadence) {
    var warnings = new ArrayList<>(faults(cadence));
    if (missing > 0) {
      warnings.add(
          "Filled %s from earlier ones, in %s. Filled values are never scored. For other ways to fill or resample, see 'hankelite prepare'."
              .formatted(Counted.of(missing, "missing value"), holed.list()));
    }
    return warnings;
  }

  /** Returns how many ids can be used. */
  public long ids() {
    return ids;
  }

  /** Returns the time of the last row of the id that ends first. */
  double earliestEnd() {
    return earliestEnd;
  }

  double latestEnd() {
    return latestEnd;
  }

  public long skipped() {
    return otherStep.count() + empty.count();
  }

  public long rows() {
    return rows;
  }

  public long filled() {
    return missing;
  }

  /** Returns how many channels have at least so many measured values. */
  public long channels(int length) {
    return channelsOfLength.tailMap(length).values().stream().mapToLong(count -> count).sum();
  }

  public int longest() {
    return channelsOfLength.lastKey();
  }

  /** Returns the length of the channel with the median value, of those with at least so many. */
  public int usualLength(int least) {
    SortedMap<Integer, Long> counts = channelsOfLength.tailMap(least);
    long remaining =
        counts.entrySet().stream().mapToLong(each -> each.getKey() * each.getValue()).sum() / 2;
    for (Map.Entry<Integer, Long> each : counts.entrySet()) {
      remaining -= each.getKey() * each.getValue();
      if (remaining <= 0) {
        return each.getKey();
      }
    }
    return 0;
  }
}
