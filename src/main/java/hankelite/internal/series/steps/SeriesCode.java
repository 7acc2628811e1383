package hankelite.internal.series.steps;

import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.time.Clock;
import java.io.Serializable;

/**
 * Everything that turns rows into a model's steps, and its outputs back into the table's units. An
 * output is encoded as its own first feature is, so a prediction can be fed straight back.
 *
 * @param step the usual step in time, or 0 if there is no time column
 */
public record SeriesCode(SeriesLayout layout, Encoding encoding, double step)
    implements Serializable {

  /** Returns the code that leaves features in their own units. */
  public static SeriesCode raw(SeriesLayout layout, double step) {
    return new SeriesCode(layout, Encoding.identity(true, layout.size()), step);
  }

  public int horizon() {
    return layout.columns().horizon();
  }

  public int inputSize() {
    return encoding.size();
  }

  public int outputSize() {
    return layout.outputSize();
  }

  /** Returns how many rows come before the first that a window can predict. */
  public int context(int window) {
    return window + horizon() - 1;
  }

  /** Returns whether another usual step in time comes from another sampling rate. */
  public boolean isOtherRate(double otherStep) {
    return Clock.areOtherRates(step, otherStep);
  }

  public boolean isGap(double timeStep) {
    return timeStep > layout.columns().clock().longestStep(step);
  }

  /** Returns the code for a table whose id and time columns, or whose clock, are other ones. */
  public SeriesCode withColumns(SeriesColumns columns) {
    return new SeriesCode(new SeriesLayout(columns, layout.levels()), encoding, step);
  }

  /** Returns the component of an encoded step that holds an output. */
  public int outputComponent(int output) {
    return 1 + layout.output(output).start();
  }

  /** Returns how many components, from {@link #outputComponent} on, depend on an output. */
  public int outputComponents(int output) {
    return layout.output(output).end() - layout.output(output).start();
  }

  /** Returns the size of one encoded unit of an output: its standard deviation in training. */
  public double outputScale(int output) {
    int feature = layout.output(output).start();
    return 1 / encoding.map().get(feature, feature);
  }

  private double outputOffset(int output) {
    return encoding.offset()[layout.output(output).start()];
  }

  public double decode(int output, double encoded) {
    return outputOffset(output) + encoded * outputScale(output);
  }

  /** Does the same to each of some values, in place. */
  public void decodeAll(int output, double[] values) {
    double offset = outputOffset(output);
    double scale = outputScale(output);
    for (int i = 0; i < values.length; i++) {
      values[i] = offset + values[i] * scale;
    }
  }

  /** Returns the k-th component that an encoded output gives. */
  public double component(int output, int k, double encoded) {
    if (k == 0) {
      return encoded;
    }
    int start = layout.output(output).start();
    double value = decode(output, encoded);
    double sum = 0;
    for (int i = 0; i <= k; i++) {
      sum +=
          (Math.pow(value, i + 1) - encoding.offset()[start + i])
              * encoding.map().get(start + i, start + k);
    }
    return sum;
  }

  /** Returns the derivative of {@link #component} by the encoded output. */
  public double componentSlope(int output, int k, double encoded) {
    if (k == 0) {
      return 1;
    }
    int start = layout.output(output).start();
    double value = decode(output, encoded);
    double sum = 0;
    for (int i = 0; i <= k; i++) {
      sum += (i + 1) * Math.pow(value, i) * encoding.map().get(start + i, start + k);
    }
    return sum * outputScale(output);
  }
}
