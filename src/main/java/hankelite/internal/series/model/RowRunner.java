package hankelite.internal.series.model;

import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.alarm.Scorer;
import hankelite.internal.series.steps.RowEncoder;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.Stepper;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one record a row at a time: it predicts the row, scores it and names the output to blame.
 * Batches, streams and pipes all get their scores from here. A model with no calibration only
 * predicts. Nothing is allocated for a row. Not thread-safe.
 */
public final class RowRunner {
  private final FittedSeries model;
  private final SeriesCode code;
  private final RowEncoder encoder;
  private final Stepper stepper;
  private final @Nullable Scorer scorer;
  private final double threshold;
  private final int[] outputComponents;
  private final double[] predicted;
  private final double[] errors;

  /** The place of the next row in its record. */
  private long ordinal;

  private double lastTime = Double.NaN;
  private double lastRemainder;
  private int lead;
  private double score = Double.NaN;

  /** Prepares a run in which so large a share of normal rows may raise an alarm. */
  public RowRunner(FittedSeries model, double falseAlarms) {
    this.model = model;
    code = model.code();
    encoder = new RowEncoder(code);
    stepper = model.dynamics().stepper(code);
    Calibration calibration = model.calibration();
    scorer = calibration == null ? null : new Scorer(calibration.distance());
    threshold = calibration == null ? Double.NaN : calibration.normal().threshold(falseAlarms);
    outputComponents = IntStream.range(0, code.outputSize()).map(code::outputComponent).toArray();
    predicted = new double[code.outputSize()];
    errors = new double[code.outputSize()];
  }

  /** Forgets every row. The next is taken to stand at the given place of its record, from 0. */
  public void restart(long place) {
    ordinal = place;
    lastTime = Double.NaN;
    lead = 0;
    score = Double.NaN;
    stepper.restart();
    if (scorer != null) {
      scorer.restart();
    }
  }

  /**
   * Reads the next row, which is no earlier than the last.
   *
   * @param time 0 without a time column
   * @param remainder what rounding to a double left out of the time
   * @param numbers those of {@code SeriesColumns.numeric}, NaN where missing
   * @param levels those of {@code SeriesColumns.categories}, empty where missing
   */
  public void next(double time, double remainder, double[] numbers, String[] levels) {
    double since = since(time, remainder);

    boolean followsOn = since >= 0 && !code.isGap(since);
    double[] row = encoder.encode(time, numbers, levels);
    lead = stepper.next(row, ordinal, followsOn, predicted);
    boolean measured = lead > 0;
    for (int o = 0; o < errors.length; o++) {
      errors[o] = row[outputComponents[o]] - predicted[o];
      measured &= !Double.isNaN(row[outputComponents[o]]);
    }
    score = Double.NaN;
    if (scorer != null) {
      if (!followsOn) {
        scorer.restart();
      }
      if (measured) {
        score = scorer.next(errors, ordinal);
      } else {
        scorer.skip(ordinal);
      }
    }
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
    return lead == 0 ? Double.NaN : code.decode(output, predicted[output]);
  }

  /** Returns the lower end of that prediction's 95% interval. */
  public double lower(int output) {
    return lead == 0
        ? Double.NaN
        : code.decode(output, predicted[output] + model.intervals().below(lead, output));
  }

  /** Returns the upper end. */
  public double upper(int output) {
    return lead == 0
        ? Double.NaN
        : code.decode(output, predicted[output] + model.intervals().above(lead, output));
  }

  /** Returns the last row's score, or NaN if it has none. */
  public double score() {
    return score;
  }

  public double threshold() {
    return threshold;
  }

  public boolean alarm() {
    return score > threshold;
  }

  /** Returns the output to blame for the last row's alarm, or −1 if it raised none. */
  public int cause() {
    return scorer != null && alarm() ? scorer.cause() : -1;
  }

  /** Returns all that later rows depend on, after a checksum of the model. */
  public byte[] save(long fingerprint) {
    ByteBuffer saved = ByteBuffer.allocate(savedBytes()).putLong(fingerprint);
    DoubleBuffer state = saved.asDoubleBuffer();
    stepper.save(state.put((double) ordinal).put(lastTime).put(lastRemainder));
    if (scorer != null) {
      scorer.save(state);
    }
    return saved.array();
  }

  /** Goes on from what {@link #save} gave, and says whether it could: not from another model's. */
  public boolean restore(byte[] saved, long fingerprint) {
    var bytes = ByteBuffer.wrap(saved);
    if (saved.length != savedBytes() || bytes.getLong() != fingerprint) {
      return false;
    }
    DoubleBuffer state = bytes.asDoubleBuffer();
    restart((long) state.get());
    lastTime = state.get();
    lastRemainder = state.get();
    stepper.restore(state);
    if (scorer != null) {
      scorer.restore(state);
    }
    return true;
  }

  private int savedBytes() {
    int numbers = 3 + stepper.stateSize() + (scorer == null ? 0 : scorer.stateSize());
    return Long.BYTES + Double.BYTES * numbers;
  }
}
