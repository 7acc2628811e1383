package hankelite.internal.forecast.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.forecast.history.History;
import hankelite.internal.forecast.history.Named;
import hankelite.internal.forecast.history.Panel;
import hankelite.internal.forecast.proposals.Describer;
import hankelite.internal.schema.Counted;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Timetable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The pass that finds what a model's forecasts of a panel will lack, before any is written.
 *
 * @param latest the last time with an output of any id
 */
record Outlook(FittedForecast model, Origins origins, double latest)
    implements Fold<History, Outlook.Findings> {
  /** An id with this many times fewer values than it could use is named. */
  private static final int MUCH_LESS = 4;

  private static final int ROWS_SHOWN = 3;

  /**
   * The ids, and the levels of inputs, that a user should hear of.
   *
   * @param rowsToAdd some rows that the first ids without inputs lack
   */
  record Findings(
      Named withoutOrigin,
      Named young,
      Named ended,
      Named withoutInputs,
      List<String> rowsToAdd,
      SortedSet<String> newLevels)
      implements Serializable {}

  /** Returns warnings, and refuses a panel in which no id has an origin, or its inputs. */
  static List<String> check(FittedForecast model, Panel panel, Origins origins) {
    Findings found =
        panel
            .histories()
            .fold("looking ahead", new Outlook(model, origins, panel.survey().latest()));
    String steps = Counted.of(model.steps(), "step");
    if (found.withoutOrigin.count() == panel.survey().ids()) {
      throw Backtest.nothingToTest(model.steps());
    }
    if (origins.equals(Origins.LAST_ROW) && found.withoutInputs.count() == panel.survey().ids()) {
      throw HankeliteException.badData(
          "The model reads %s, and no id has them for the %s after its last output. Add rows that"
              + " hold the inputs and leave the outputs blank: %s.",
          String.join(", ", model.inputs()), steps, String.join("; ", found.rowsToAdd));
    }
    var levels = new Named();
    found.newLevels.forEach(levels::add);
    return Stream.of(
            found.withoutOrigin.warning("Left out %s without " + steps + " to backtest on: %s."),
            found.young.warning(
                "The history of %s is much shorter than the "
                    + Counted.of(model.usualLength(), "value")
                    + " that the fit saw: %s. Their forecasts are rough. Pass each id's whole"
                    + " history."),
            found.ended.warning(
                "The history of %s ends "
                    + steps
                    + " or more before the latest output of another: %s. A forecast follows its"
                    + " id's own last output, so theirs are of times that are past. Add their later"
                    + " rows, or leave them out."),
            found.withoutInputs.warning(
                "The rows to forecast lack an input in %s: %s. They are forecast without it"
                    + " there."),
            levels.warning("Training never saw %2$s. Such levels have no effect."))
        .flatMap(warning -> warning)
        .toList();
  }

  @Override
  public Findings over(Iterator<History> histories) {
    var found =
        new Findings(
            new Named(), new Named(), new Named(), new Named(), new ArrayList<>(), new TreeSet<>());
    histories.forEachRemaining(history -> add(history, found));
    return found;
  }

  private void add(History history, Findings found) {
    String name = Named.id(history.id());
    Timetable timetable = history.timetable();
    int[] rows = origins.of(history, timetable, model.steps());
    if (rows.length == 0) {
      found.withoutOrigin.add(name);
      return;
    }
    int origin = rows[rows.length - 1];
    int useful = Math.min(model.usualLength(), Describer.reach(model.season(), model.season()));
    if (MUCH_LESS * (origin + 1L) <= useful) {
      found.young.add(name + " (" + Counted.of(origin + 1L, "row") + ")");
    }
    // Plain numbers may count from each id's own start, so only dates are compared.
    Clock clock = history.clock();
    if (origins.equals(Origins.LAST_ROW)
        && clock.dated()
        && Math.round(history.cadence().between(history.times()[origin], latest, clock))
            >= model.steps()) {
      found.ended.add(name);
    }
    if (!model.inputs().isEmpty()) {
      addInputs(history, timetable.after(origin, model.steps(), timetable.upTo(origin)), found);
    }
  }

  private void addInputs(History history, Timetable.Ahead ahead, Findings found) {
    List<String> categories = model.columns().categories();
    List<List<String>> known = model.ensemble().inputs().levels();
    var lacking = new TreeSet<String>();
    var times = new ArrayList<String>();
    int[] rows = history.rowsOn(ahead.steps());
    for (int k = 0; k < rows.length; k++) {
      int row = rows[k];
      List<String> blank =
          model.inputs().stream().filter(name -> row < 0 || isBlank(history, name, row)).toList();
      lacking.addAll(blank);
      if (!blank.isEmpty()) {
        times.add(
            history
                .clock()
                .show(ahead.times()[k])
                .replaceFirst("T00:00(Z|[+-].*)", history.cadence().days() < 1 ? "$0" : ""));
      }
    }
    if (!lacking.isEmpty()) {
      String name = Named.id(history.id());
      found.withoutInputs.add(name + " (" + String.join(", ", lacking) + ")");
      if (found.rowsToAdd.size() < ROWS_SHOWN) {
        found.rowsToAdd.add(
            "for %s, %s from %s to %s"
                .formatted(
                    name,
                    Counted.of(times.size(), "row"),
                    times.get(0),
                    times.get(times.size() - 1)));
      }
    }
    for (int c = 0; c < categories.size(); c++) {

      for (String level : new HashSet<>(Arrays.asList(history.levels()[c]))) {
        if (level != null && !level.isEmpty() && !known.get(c).contains(level)) {
          found.newLevels.add(Named.quote(level) + " in " + Named.quote(categories.get(c)));
        }
      }
    }
  }

  /** Says whether a row lacks an input. Blank text that training saw is a level, and no lack. */
  private boolean isBlank(History history, String input, int row) {
    int c = model.columns().categories().indexOf(input);
    if (c < 0) {
      return Double.isNaN(history.numbers()[model.columns().numeric().indexOf(input)][row]);
    }
    String level = history.levels()[c][row];
    return level == null
        || (level.isEmpty() && !model.ensemble().inputs().levels().get(c).contains(""));
  }

  @Override
  public Findings merge(Findings earlier, Findings later) {
    earlier.withoutOrigin.merge(later.withoutOrigin);
    earlier.young.merge(later.young);
    earlier.ended.merge(later.ended);
    earlier.withoutInputs.merge(later.withoutInputs);
    later.rowsToAdd.stream()
        .limit(ROWS_SHOWN - earlier.rowsToAdd.size())
        .forEach(earlier.rowsToAdd::add);
    earlier.newLevels.addAll(later.newLevels);
    return earlier;
  }
}
