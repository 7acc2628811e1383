package hankelite.internal.series.model;

import hankelite.internal.quality.Incident;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Incidents;
import hankelite.internal.series.alarm.Monitor;
import hankelite.internal.series.steps.SeriesCode;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows one record a row at a time: it predicts the row, scores it and keeps the incidents.
 * Files, pipes, streams and runners all get those from here. A model with no calibration only
 * predicts. Not thread-safe.
 */
public final class RowRunner {
  /** The checksum, and the state's length negated: format version 2 had the row's place there. */
  private static final int HEAD_BYTES = Long.BYTES + Double.BYTES;

  private final FittedSeries model;
  private final SeriesCode code;
  private final Predictor predictor;
  private final Unmended shown;
  private final OwnBounds bounds;
  private final @Nullable Monitor monitor;
  private final double[] scales;

  /** The place of the next row in its record. */
  private long ordinal;

  private double lastTime = Double.NaN;
  private double lastRemainder;

  /** Prepares a run in which a score above the threshold raises an alarm. */
  public RowRunner(FittedSeries model, double threshold) {
    this(model, threshold, true);
  }

  /**
   * Prepares one whose predictions are not asked for, which spares work where values are missing.
   */
  public static RowRunner scoring(FittedSeries model, double threshold) {
    return new RowRunner(model, threshold, false);
  }

  private RowRunner(FittedSeries model, double threshold, boolean predicts) {
    this.model = model;
    code = model.code();
    Calibration calibration = model.calibration();
    monitor = calibration == null ? null : new Monitor(calibration, model.columns(), threshold);
    predictor = new Predictor(model, monitor, predicts);
    shown = predictor.unmended;
    bounds = new OwnBounds(model.intervals().units());
    scales = new double[code.outputSize()];
  }

  /** Turns to a new record. */
  public void restart() {
    ordinal = 0;
    lastTime = Double.NaN;
    predictor.restart();
    bounds.restart();
    if (monitor != null) {
      monitor.restart();
    }
  }

  /**
   * Reads the next row. One that is earlier than the last counts as coming after a long gap.
   *
   * @param time 0 without a time column
   * @param remainder what rounding to a double left out of the time
   * @param numbers those of {@code SeriesColumns.numeric}, NaN where missing
   * @param levels those of {@code SeriesColumns.categories}, empty where missing
   * @param when gives the time as an incident is to show it; null for the row's number
   */
  public void next(
      double time,
      double remainder,
      double[] numbers,
      String[] levels,
      @Nullable Supplier<Object> when) {
    predictor.predict(time, since(time, remainder), numbers, levels, ordinal);
    if (monitor != null) {
      monitor.read(numbers, levels, ordinal, when == null ? () -> ordinal : when);
      if (predictor.isSettled()) {
        monitor.score(predictor.errors, predictor.doubt());
      }
    }
    for (int o = 0; o < scales.length; o++) {
      scales[o] = bounds.scale(o);
      bounds.follow(o, shown.lead == 1 ? shown.error(o) : Double.NaN);
    }
    predictor.read(!Double.isNaN(score()));
    lastTime = time;
    lastRemainder = remainder;
    ordinal++;
  }

  /** Returns the time of the last row, or NaN if there is none. */
  public double lastTime() {
    return lastTime;
  }

  /** Returns the time from the last row to another, or NaN if that is the first. */
  public double since(double time, double remainder) {
    return (time - lastTime) + (remainder - lastRemainder);
  }

  /** Returns the last row's prediction of an output, or NaN if it has none. */
  public double prediction(int output) {
    return shown.lead > 0 ? code.decode(output, shown.predicted[output]) : Double.NaN;
  }

  /** Returns the lower end of that prediction's 95% interval. */
  public double lower(int output) {
    return shown.lead > 0 ? end(output, model.intervals().below(shown.lead, output)) : Double.NaN;
  }

  /** Returns the upper end. */
  public double upper(int output) {
    return shown.lead > 0 ? end(output, model.intervals().above(shown.lead, output)) : Double.NaN;
  }

  private double end(int output, double offset) {
    return code.decode(output, shown.predicted[output] + scales[output] * offset);
  }

  /** Returns the last row's score, or NaN if it has none. */
  public double score() {
    return monitor == null ? Double.NaN : monitor.score();
  }

  public boolean alarm() {
    return kind() != null;
  }

  /** Returns why the last row raised an alarm, or null if it raised none. */
  public Incident.@Nullable Kind kind() {
    return monitor == null ? null : monitor.kind();
  }

  /** Returns the output to blame for that alarm, or −1. */
  public int cause() {
    return monitor == null ? -1 : monitor.cause();
  }

  /** Returns a column that was too wild to read in the last row, unless it was scored. */
  public @Nullable String wildColumn() {
    return predictor.wildComponent < 0 ? null : code.layout().columnOf(predictor.wildComponent - 1);
  }

  /** Returns the incidents that the last row opened or closed. The next row changes the list. */
  public List<Incidents.Change> changes() {
    return monitor == null ? List.of() : monitor.incidents().changes();
  }

  /** Returns the open incidents as they stand, or as they would if they ended so. */
  public List<Incidents.Change> open(Incident.@Nullable Ending ending) {
    return monitor == null ? List.of() : monitor.incidents().open(ending);
  }

  /** Returns all that later rows depend on, after a checksum of the model. */
  public byte[] save(long fingerprint) {
    byte[] incidents = monitor == null ? new byte[0] : monitor.incidents().save();
    int numbers =
        3
            + predictor.stateSize()
            + bounds.stateSize()
            + (monitor == null ? 0 : monitor.stateSize());
    ByteBuffer saved = ByteBuffer.allocate(HEAD_BYTES + Double.BYTES * numbers + incidents.length);
    DoubleBuffer state = saved.putLong(fingerprint).putDouble(-saved.capacity()).asDoubleBuffer();
    predictor.save(state.put((double) ordinal).put(lastTime).put(lastRemainder));
    bounds.save(state);
    if (monitor != null) {
      monitor.save(state);
    }
    return saved.put(saved.capacity() - incidents.length, incidents).array();
  }

  /** Goes on from what {@link #save} gave, and says whether it could: not from another model's. */
  public boolean restore(byte[] saved, long fingerprint) {
    var bytes = ByteBuffer.wrap(saved);
    if (saved.length < HEAD_BYTES || bytes.getLong() != fingerprint) {
      return false;
    }
    DoubleBuffer state = bytes.asDoubleBuffer();
    if (state.get(0) >= 0) {
      return restoreVersion2(state);
    } else if (state.get() != -saved.length) {
      return false;
    }
    restorePlace(state);
    predictor.restore(state);
    bounds.restore(state);
    if (monitor != null) {
      monitor.restore(state);
      monitor.incidents().restore(saved, Long.BYTES + Double.BYTES * state.position());
    }
    return true;
  }

  private void restorePlace(DoubleBuffer state) {
    restart();
    ordinal = (long) state.get();
    lastTime = state.get();
    lastRemainder = state.get();
  }

  private boolean restoreVersion2(DoubleBuffer state) {
    int scoring = monitor == null ? 0 : monitor.scorer().version2Size();
    if (state.remaining() != 3 + predictor.version2Size() + scoring) {
      return false;
    }
    restorePlace(state);
    predictor.restoreVersion2(state, ordinal);
    if (monitor != null) {
      monitor.scorer().restoreVersion2(state);
    }
    return true;
  }
}
