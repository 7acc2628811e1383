package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.pipe.PipedRows;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Pipe;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Clock;
import hankelite.internal.time.LiveTimes;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Answers each row of a pipe with its score. A bad row is reported and skipped. */
public final class SeriesPipe {
  /** After so many late rows of a record in a row, it is the time before them that was wrong. */
  static final int LATE_ROWS = 100;

  private static final int MAX_LATE_RECORDS = 10_000;

  private final FittedSeries model;
  private final List<String> wanted;
  private final boolean labeled;
  private final Progress progress;
  private final OpenRecords records;
  private final Pace pace;
  private final double[] numbers;
  private final String[] levels;
  private final AlarmTally tally = new AlarmTally();
  private final Map<String, Integer> lateRows = new HashMap<>();
  private final Set<String> warned = new HashSet<>();

  private SeriesPipe(FittedSeries model, Detection asked, Progress progress) {
    this.model = model;
    this.progress = progress;
    wanted = new ArrayList<>(RowInput.names(model.columns()));
    Optional.ofNullable(asked.label()).ifPresent(wanted::add);
    labeled = asked.label() != null;
    records =
        new OpenRecords(
            new RowRunner(model, asked.falseAlarms()),
            model.code().step(),
            Runtime.getRuntime().maxMemory() / 4);
    pace = new Pace(model);
    numbers = new double[model.columns().numeric().size()];
    levels = new String[model.columns().categories().size()];
  }

  /** Runs until the input ends or nobody takes the answers. */
  public static Detection.Result run(FittedSeries model, Detection asked, Pipe pipe) {
    Progress progress = pipe.session().progress();
    SeriesColumns own = model.columns();
    ReadOptions reading = model.reading().overriddenBy(pipe.reading());
    String time = pipe.keys().timeOr(own.time());
    SeriesColumns named =
        own.keyedBy(
            pipe.keys().idOr(own.id()),
            time,
            time == null ? Clock.PLAIN : Clock.of(reading, own.clock().dated()));
    named.requireConsistent();
    Threshold threshold = Threshold.of(model, asked, pipe::request, progress);
    var answering =
        new SeriesPipe(
            model.withColumns(named).withCalibration(threshold.calibration()), asked, progress);
    // The summary comes only at the end, which a live feed may never reach.
    if (threshold.calibration().theoretical()) {
      progress.note("The threshold comes from " + threshold.basis() + ".");
    }
    PipedRows.open(
            pipe.in(),
            pipe.out(),
            new PipedRows.Shape(reading, answering.wanted, SeriesAlarms.ADDED))
        .ifPresent(
            rows -> {
              pipe.checkFormat().accept(rows.extension());
              answering.answerAll(rows);
            });
    return threshold.result(answering.tally);
  }

  private void answerAll(PipedRows rows) {
    Cursor cells = rows.cursor();
    // Where only their order places rows, a blank one is a step with every value missing.
    boolean keepBlanks = model.columns().id() == null && model.columns().time() == null;
    long skipped = 0;
    rows.begin();
    for (boolean more = true; more; ) {
      try {
        more = keepBlanks ? cells.next() : cells.nextFilled();
        if (more) {
          answer(cells, rows);
        }
      } catch (HankeliteException bad) {
        skipped++;
        progress.note("Skipped a row. " + bad.getMessage());
        if (skipped == 1 && model.columns().time() == null) {
          progress.warn(
              "Without --time, a skipped row leaves no gap, so the rows after it may raise false"
                  + " alarms. Send a blank for a value that was lost.");
        }
      }
    }
    if (skipped > 0 && tally.scored() + tally.unscored() == 0) {
      throw HankeliteException.badData(
          "Every row of standard input was skipped. Check that it is the model's kind of data.");
    }
    if (skipped > 0) {
      progress.warn("Skipped " + Counted.of(skipped, "bad row") + ".");
    }
  }

  /** Reads the whole row first, so that a bad one changes no state. */
  private void answer(Cursor cells, PipedRows rows) {
    int c = 0;
    for (int k = 0; k < numbers.length; k++) {
      numbers[k] = cells.number(c++);
    }
    for (int k = 0; k < levels.length; k++, c++) {
      levels[k] = cells.isMissingAsText(c) ? "" : cells.text(c);
    }
    String id = model.columns().id() == null ? "" : id(cells, c++);
    int timePlace = model.columns().time() == null ? -1 : c++;
    Moment stated = timePlace < 0 ? Moment.of(0) : time(cells, timePlace);
    Truth truth = labeled ? truth(cells, c) : Truth.UNKNOWN;

    RowRunner runner = records.of(id);
    Moment time = timePlace < 0 ? stated : placed(id, stated, runner, cells, timePlace);
    double since = runner.since(time.value(), time.remainder());
    try {
      runner.next(time.value(), time.remainder(), numbers, levels);
    } catch (HankeliteException late) {
      throw HankeliteException.badData("%s: %s", cells.where(), String.valueOf(late.getMessage()));
    }
    records.times().take(time);
    tally.add(runner.score(), runner.alarm(), truth);
    rows.answer(
        SeriesAlarms.added(runner.score(), runner.alarm(), runner.cause(), model.outputs()));
    pace.warning(time.value(), since)
        .ifPresent(doubt -> progress.warn(cells.where() + ": " + doubt));
    if (Double.isNaN(runner.score())) {
      explainNoScore(since, cells);
    }
  }

  private static String id(Cursor cells, int c) {
    String id = cells.text(c);
    if (id.isEmpty()) {
      throw cells.error(c, "the id is blank.");
    }
    return id;
  }

  private static Moment time(Cursor cells, int c) {
    Moment time = cells.moment(c);
    if (time.isMissing()) {
      throw cells.error(c, "the time is missing.");
    }
    return time;
  }

  private static Truth truth(Cursor cells, int c) {
    return SeriesAlarms.truth(cells.text(c))
        .orElseThrow(() -> cells.error(c, Names.quote(cells.text(c)) + " " + Truth.NOT_A_LABEL));
  }

  /** Returns what a row's time means in its record, and refuses a stray. */
  private Moment placed(String id, Moment stated, RowRunner runner, Cursor cells, int c) {
    Moment time = records.times().settle(stated, () -> cells.scale(c));
    LiveTimes.Place place = records.times().place(time, () -> cells.scale(c));
    if (place == LiveTimes.Place.STRAY) {
      throw cells.error(c, Names.quote(cells.text(c)) + ": " + LiveTimes.STRAY);
    }
    if (place == LiveTimes.Place.AFTER_STRAY) {
      progress.warn(cells.where() + ": " + LiveTimes.AFTER_STRAY);
      runner.restart(0);
    }
    restartIfLongLate(id, place == LiveTimes.Place.LATE, cells);
    return time;
  }

  /** A clock that was set back must not end a record for good. */
  private void restartIfLongLate(String id, boolean late, Cursor cells) {
    if (!late) {
      lateRows.remove(id);
    } else if (lateRows.merge(id, 1, Integer::sum) > LATE_ROWS) {
      lateRows.remove(id);
      records.restart();
      progress.warn(
          "%s: %d rows of this record in a row were late, so it starts again from here."
              .formatted(cells.where(), LATE_ROWS));
    } else if (lateRows.size() > MAX_LATE_RECORDS) {
      lateRows.clear();
    }
  }

  /** Tells of each reason once, since a dead sensor would otherwise fill the log. */
  private void explainNoScore(double since, Cursor cells) {
    Unscored.reasons(model.code(), numbers, levels, since)
        .forEach(reason -> warnOnce(cells, reason));
    if (records.hasForgotten()) {
      warnOnce(cells, "the ids fill a quarter of the heap, so the longest silent one starts again");
    }
  }

  private void warnOnce(Cursor cells, String reason) {
    if (warned.add(reason)) {
      progress.warn(
          "%s: %s. Rows get no score and no alarm whenever that is so, and just after."
              .formatted(cells.where(), reason));
    }
  }
}
