package hankelite.internal.series.steps;

import hankelite.internal.rows.Records;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The one account of the rows that got no prediction: how many, why, and what would help. */
public final class BlankRows implements Serializable {
  /**
   * Scattered missing values cost some rows in any real record. Past this share they are a fault.
   */
  private static final double TOLERATED = 0.15;

  private static final int CAUSES_SHOWN = 8;

  enum Kind {
    START,
    GAP,
    MISSING,
    UNSEEN_LEVEL
  }

  /** Why a row has no full window, and the column to blame if there is one. */
  record Cause(Kind kind, String column) implements Serializable {
    static final Cause START = new Cause(Kind.START, "");
    static final Cause GAP = new Cause(Kind.GAP, "");
  }

  private record Tally(long rows, String firstPlace) implements Serializable {
    Tally plus(Tally later) {
      return new Tally(rows + later.rows, firstPlace);
    }
  }

  private final Map<Cause, Tally> tallies = new LinkedHashMap<>();

  /** Whether a row has neither a prediction nor measured outputs, though it was asked for. */
  private boolean unanswered;

  /**
   * Whether the model carries its state, which bridges a missing output and has no window to
   * shorten.
   */
  private final boolean carried;

  public BlankRows(boolean carried) {
    this.carried = carried;
  }

  /** Blames each blank row of a run on the latest step that lacks a value. */
  public void add(Run run) {
    EncodedRows rows = run.fed();
    int horizon = rows.code().horizon();
    // The context is as long as a window, so its own first steps are never to blame.
    Cause latest = Cause.START;
    for (int row = 0; row < rows.size(); row++) {
      boolean broken = carried ? !rows.followsOn(row) || !rows.hasInputs(row) : !rows.hasStep(row);
      if (broken && (row >= horizon || rows.block().ordinals()[row] < horizon)) {
        latest = rows.fault(row);
      }
      if (row >= rows.block().firstOwn() && !run.predicts(row)) {
        Tally before = tallies.get(latest);
        tallies.put(
            latest, before == null ? new Tally(1, run.place(row)) : before.plus(new Tally(1, "")));
        unanswered |= run.isAskedFor(row);
      }
    }
  }

  /** Adds the account of the following rows, and returns this. */
  public BlankRows merge(BlankRows later) {
    later.tallies.forEach((cause, tally) -> tallies.merge(cause, tally, Tally::plus));
    unanswered |= later.unanswered;
    return this;
  }

  private long rows() {
    return tallies.values().stream().mapToLong(Tally::rows).sum();
  }

  /** Says whether more is blank than the start of each record. */
  public boolean isNotable(long total) {
    return isSerious(total) || !Set.of(Cause.START).containsAll(tallies.keySet());
  }

  /** Says whether much is blank, or a forecast is. */
  public boolean isSerious(long total) {
    long atStarts = tallies.getOrDefault(Cause.START, new Tally(0, "")).rows;
    return unanswered || rows() - atStarts > TOLERATED * total || 2 * atStarts > total;
  }

  /**
   * Returns the account of some records, whose predictions each need {@code context} rows before.
   */
  public String describe(Records records, int context) {
    String need =
        carried
            ? "a run needs unbroken inputs, and starts from up to "
                + Counted.of(context, "measured row")
            : "each needs " + Counted.of(context, "complete row") + " before it";
    return "No prediction for %s of %s, since %s: %s."
            .formatted(
                String.format(Locale.ROOT, "%,d", rows()),
                Counted.of(records.count(), "row"),
                need,
                tallies.entrySet().stream()
                    .sorted(Comparator.comparingLong(entry -> -entry.getValue().rows))
                    .limit(CAUSES_SHOWN)
                    .map(entry -> describe(entry.getKey(), entry.getValue()))
                    .collect(
                        Collectors.joining(
                            "; ", "", tallies.size() > CAUSES_SHOWN ? "; and others" : "")))
        + tallies.keySet().stream()
            .map(Cause::kind)
            .distinct()
            // Every record has a start, so that is worth advice only where it is the one cause.
            .filter(kind -> kind != Kind.START || tallies.size() == 1)
            .map(kind -> " " + remedy(kind, records))
            .collect(Collectors.joining());
  }

  private static String describe(Cause cause, Tally tally) {
    String why =
        switch (cause.kind) {
          case START -> "at the start of a record";
          case GAP -> "after a gap in time";
          case MISSING -> "for a missing value of '" + cause.column + "'";
          case UNSEEN_LEVEL -> "for a level of '" + cause.column + "' that the model has not seen";
        };
    return Counted.of(tally.rows, "row")
        + " "
        + why
        + (cause.kind == Kind.START ? "" : ", first in " + tally.firstPlace);
  }

  private String remedy(Kind kind, Records records) {
    return switch (kind) {
      case START ->
          carried
              ? "Give each record more earlier rows, or leave the outputs to predict blank."
              : "Give each record more earlier rows, or fit with a shorter --window.";
      case GAP ->
          TimeChecks.gapRemedy(records)
              .orElse(
                  "Fill the gaps with hankelite prepare, or let windows span them with --max-gap.");
      case MISSING ->
          carried
              ? "Fill in each missing input, or fit without that column."
              : "Fill in each missing input or output, or fit without that column or with a shorter"
                  + " --window.";
      case UNSEEN_LEVEL -> "Fit again on rows that have the new levels.";
    };
  }
}
