package hankelite.local;

import hankelite.HankeliteException;
import hankelite.internal.Kinds;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Labels;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Incidents;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.LiveTimes;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Scale;
import hankelite.model.SeriesModel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows one record of a series as its rows arrive. After each {@link #read}, it tells that row's
 * predictions, score, alarm and cause: those that {@code predict} and {@code detect} give the row.
 * To follow many records, keep what {@link #save} gives for each. Not thread-safe.
 */
public final class SeriesRunner {
  private static final String[] NO_LEVELS = {};

  private final FittedSeries model;
  private final List<String> numberColumns;
  private final RowRunner runner;
  private final double threshold;
  private @Nullable Long fingerprint;
  private LiveTimes times;

  /**
   * Rows that are in alarm for one reason, or that lack one sensor: a row of {@code detect
   * --incidents}.
   *
   * @param start the time of its first row, or that row's number from 0 if rows have no times
   * @param end the same for its last row; empty while it is open
   * @param kind {@code unusual}, {@code frozen} or {@code silent}
   * @param rows how many were in alarm, or blank
   * @param peakScore NaN for a silent sensor
   * @param ending {@code recovered}, {@code became normal} or {@code sensor failed}; empty while it
   *     is open
   */
  public record Incident(
      double start,
      OptionalDouble end,
      String kind,
      String cause,
      long rows,
      double peakScore,
      Optional<String> ending) {}

  private SeriesRunner(FittedSeries model, double falseAlarms) {
    this.model = model;
    this.numberColumns = model.columns().numeric();
    Calibration kept = model.calibration();
    threshold = kept == null ? Double.NaN : kept.threshold(falseAlarms).value();
    runner = new RowRunner(model, threshold);
    times = new LiveTimes(model.code().step());
  }

  /**
   * Returns a runner that has read no row.
   *
   * @param falseAlarms the share of normal rows that may raise an alarm, such as 0.01
   */
  public static SeriesRunner of(SeriesModel model, double falseAlarms) {
    if (!(falseAlarms > 0 && falseAlarms < 1)) {
      throw HankeliteException.usage(
          "The rate of false alarms must lie between 0 and 1, and %s does not.", falseAlarms);
    }
    if (!(model instanceof FittedSeries fitted)) {
      throw new IllegalArgumentException("The model was not fitted or read by Hankelite");
    }
    return new SeriesRunner(fitted, falseAlarms);
  }

  /** Returns the columns of a row's numbers: the inputs, the past columns and then the outputs. */
  public List<String> numberColumns() {
    return numberColumns;
  }

  /** Returns the columns of a row's levels, which are the model's categories. */
  public List<String> levelColumns() {
    return model.columns().categories();
  }

  /** Reads the next of evenly spaced rows, for a model with no categories and no phases. */
  public void read(double[] numbers) {
    if (!model.columns().cycles().isEmpty()) {
      throw HankeliteException.badData("The model reads the phase of the time. Give rows times.");
    }
    read(0, numbers, NO_LEVELS, null);
  }

  /**
   * Reads the next row. The rows of a short gap count as blank. A row that is refused, as one is
   * that is earlier than the last or in the year 9999, changes nothing. After a time that lay far
   * ahead by mistake, the rows go on.
   *
   * @param time in seconds since 1970 for a model that was fitted to dates
   * @param numbers one for each of {@link #numberColumns}, NaN where missing
   * @param levels one for each of {@link #levelColumns}, empty where missing
   */
  public void read(double time, double[] numbers, String[] levels) {
    read(time, numbers, levels, model.columns().time() == null ? null : () -> time);
  }

  private void read(
      double time, double[] numbers, String[] levels, @Nullable Supplier<Object> when) {
    SeriesColumns columns = model.columns();
    if (numbers.length != numberColumns.size() || levels.length != columns.categories().size()) {
      throw HankeliteException.badData(
          "The row has %d numbers and %d levels. Give the numbers of %s and the levels of %s.",
          numbers.length, levels.length, numberColumns, columns.categories());
    }
    if (!Double.isFinite(time)) {
      throw HankeliteException.badData("Every time must be finite. Leave out rows without one.");
    }
    for (int c = 0; c < numbers.length; c++) {
      if (Double.isInfinite(numbers[c])) {
        throw HankeliteException.badData(
            "'%s' has an infinite value. Use NaN for a missing one.", numberColumns.get(c));
      }
    }
    Moment moment = Moment.of(time);
    LiveTimes.Place place =
        times.place(moment, Double.NaN, () -> columns.clock().dated() ? Scale.DATE : Scale.NUMBER);
    if (place.isRefused()) {
      throw HankeliteException.badData("At %s, %s", columns.clock().show(time), place.finding);
    }

    runner.next(
        time,
        0,
        numbers,
        levels.length == 0 ? levels : Labels.ofStrings(levels, model.reading().rules()),
        when);
    times.take(moment);
  }

  /** Returns what was predicted for one of the model's outputs, or NaN if nothing could be. */
  public double prediction(int output) {
    return runner.prediction(output);
  }

  /**
   * Returns how strange the row is; normal rows score about 1. It is NaN at the start, after a long
   * gap and where every output is missing, and always for a model that keeps no {@link #threshold}.
   */
  public double score() {
    return runner.score();
  }

  /**
   * Returns the score above which a row raises an alarm.
   *
   * @throws HankeliteException if the model keeps none: it was saved in format version 1, or had
   *     too few rows to hold any out. {@link #alarm} and {@link #cause} then throw too
   */
  public double threshold() {
    if (model.calibration() == null) {
      throw HankeliteException.usage(
          "The model keeps no threshold: it is from an earlier release, or had too few rows to hold"
              + " any out. Fit it again.");
    }
    return threshold;
  }

  public boolean alarm() {
    return !Double.isNaN(threshold()) && runner.alarm();
  }

  /** Returns the name of the output to blame, if the row raised an alarm. */
  public Optional<String> cause() {
    return alarm() ? Optional.of(model.outputs().get(runner.cause())) : Optional.empty();
  }

  /** Returns {@code unusual} or {@code frozen}, if the row raised an alarm. */
  public Optional<String> kind() {
    return alarm() ? Optional.ofNullable(runner.kind()).map(kind -> kind.word) : Optional.empty();
  }

  /** Returns the incidents that the row opened or closed, which are mostly none. */
  public List<Incident> incidents() {
    return runner.changes().isEmpty() ? List.of() : told(runner.changes());
  }

  /** Returns the incidents that are open, as they now stand. */
  public List<Incident> openIncidents() {
    return told(runner.open(null));
  }

  private static List<Incident> told(List<Incidents.Change> changes) {
    return changes.stream()
        .map(Incidents.Change::incident)
        .map(
            own ->
                new Incident(
                    number(own.start()),
                    own.end() == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(number(own.end())),
                    own.kind().word,
                    own.cause(),
                    own.rows(),
                    own.peakScore(),
                    Optional.ofNullable(own.ending()).map(ending -> ending.word)))
        .toList();
  }

  /** A saved state gives its times back as text. */
  private static double number(Object time) {
    return Double.parseDouble(time.toString());
  }

  /** Forgets every row, as for a new record. */
  public void reset() {
    times = new LiveTimes(model.code().step());
    runner.restart();
  }

  /** Returns all that later rows depend on, which holds nothing of the model but a checksum. */
  public byte[] save() {
    return runner.save(fingerprint());
  }

  /**
   * Goes on with a saved record, exactly as if it had been read here.
   *
   * @throws HankeliteException if the state is cut short, or is that of another model
   */
  public void restore(byte[] saved) {
    if (!runner.restore(saved, fingerprint())) {
      throw HankeliteException.badData(
          "The saved state of a record is cut short, or belongs to another model. Use the model"
              + " that saved it, or start the record again.");
    }
    times = new LiveTimes(model.code().step());
    if (!Double.isNaN(runner.lastTime())) {
      times.restore(Moment.of(runner.lastTime()), saved);
    }
  }

  /** It takes as long as writing the model does, so a runner that saves nothing goes without. */
  private long fingerprint() {
    if (fingerprint == null) {
      fingerprint = Kinds.FILES.fingerprint(model);
    }
    return fingerprint;
  }
}
