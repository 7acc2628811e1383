package hankelite.internal.series.io;

import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Moment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds a {@link RowRunner} the rows of a live feed, and tells of what is wrong with them. */
abstract class SeriesTrack implements LiveModel.Track {
  final RowRunner runner;

  private final FittedSeries model;
  private final Roles roles;
  private final long fingerprint;
  private final double[] numbers;
  private final String[] levels;
  private final StepWarnings pace;
  private final Set<String> warned = new HashSet<>();
  private final Consumer<String> warn;

  /**
   * Prepares a run.
   *
   * @param roles begin with those of {@link #roles}
   * @param fingerprint tells this model's saved states from those of any other
   */
  SeriesTrack(
      FittedSeries model, Roles roles, RowRunner runner, long fingerprint, Consumer<String> warn) {
    this.model = model;
    this.roles = roles;
    this.fingerprint = fingerprint;
    this.warn = warn;
    this.runner = runner;
    numbers = new double[model.columns().numeric().size()];
    levels = new String[model.columns().categories().size()];
    pace = new StepWarnings(model);
  }

  @Override
  public void start(String id, LiveModel.@Nullable Memory memory) {
    if (memory == null || !runner.restore(memory.state(), fingerprint)) {
      runner.restart();
      if (memory != null && warned.add("model")) {
        warn.accept(
            "The model has changed, so each id starts again, and its next %d rows get no prediction."
                .formatted(model.context()));
      }
    }
  }

  /** Has the runner read a row, unless that is invalid. Incidents get its time as text. */
  final void read(Cursor row, Moment time) {
    readNumbers(row, numbers);
    Arrays.setAll(
        levels, k -> row.isMissingAsText(numbers.length + k) ? "" : row.text(numbers.length + k));
    double since = runner.since(time.value(), time.remainder());
    runner.next(
        time.value(),
        time.remainder(),
        numbers,
        levels,
        roles.time() == null ? null : () -> String.join(" ", row.labels(roles.timePlace())));
    pace.warning(time.value(), since).ifPresent(doubt -> warn.accept(row.where() + ": " + doubt));
    explain(row, since);
  }

  /** Reads a row's numbers, or refuses it. */
  void readNumbers(Cursor row, double[] into) {
    Arrays.setAll(into, row::number);
  }

  /** Tells of each fault once, since a dead sensor would otherwise fill the log. */
  private void explain(Cursor row, double since) {
    SeriesColumns columns = model.columns();
    for (int c = 0; c < numbers.length; c++) {
      if (Double.isNaN(numbers[c]) && warned.add("number " + c)) {
        tell(row, Names.quote(columns.numeric().get(c)) + " is missing");
      }
    }
    for (int k = 0; k < levels.length; k++) {
      boolean blank = levels[k].isEmpty();
      if (model.code().layout().level(k, levels[k]) < 0 && warned.add("level " + blank + k)) {
        String fault = blank ? " is missing" : " has a level that the model has not seen";
        tell(row, Names.quote(columns.categories().get(k)) + fault);
      }
    }
    if (model.code().isGap(since) && warned.add("gap")) {
      tell(row, "there is a gap in time, which --max-gap can allow");
    }
    String wild = runner.wildColumn();
    if (wild != null && warned.add("wild " + wild)) {
      warn.accept(row.where() + ": " + StepWarnings.wildColumn(wild) + ".");
    }
  }

  private void tell(Cursor row, String fault) {
    warn.accept(
        "%s: %s. Whenever that is so, and just after, scores rest on the other values."
            .formatted(row.where(), fault));
  }

  /** Writes the last row's score and alarm into some cells, from a place on. */
  final void putAlarm(@Nullable Object[] cells, int from) {
    AlarmCells.put(cells, from, runner.score(), runner.kind(), runner.cause(), model.outputs());
  }

  @Override
  public Object @Nullable [] end() {
    return null;
  }

  @Override
  public LiveModel.Memory memory() {
    return new LiveModel.Memory(runner.save(fingerprint), List.of());
  }
}
