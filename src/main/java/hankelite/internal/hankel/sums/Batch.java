package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Outliers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Up to {@link KroneckerSum#BLOCK} sequences of one length, stored so that loops run along the
 * sequences. A sequence is one example for each step at which it has an output. Nothing changes a
 * batch's arrays once it is made, so batches share them freely.
 *
 * @param inputs {@code [step][component][sequence]}
 * @param outputs {@code [steps taken][output][sequence]}
 * @param positions where in the input each sequence stood; empty for examples that were cut from
 *     others
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Batch(
    int count, double[][][] inputs, double[][][] outputs, boolean heldOut, long[] positions)
    implements Serializable {

  /** Stands for the outputs of a step at which no sequence has any. */
  static final double[][] UNLABELED = {};

  /** Returns sequences whose only output, {@code [output][sequence]}, follows the last step. */
  public static Batch of(double[][][] inputs, double[][] output, boolean heldOut) {
    var outputs = new double[inputs.length + 1][][];
    Arrays.fill(outputs, UNLABELED);
    outputs[inputs.length] = output;
    return new Batch(output[0].length, inputs, outputs, heldOut, new long[0]);
  }

  public int length() {
    return inputs.length;
  }

  /** Returns a number that batches share if their sequences could be in one. */
  int group() {
    return 2 * length() + (heldOut ? 1 : 0);
  }

  int inputSize() {
    return length() == 0 ? 0 : inputs[0].length;
  }

  /** Returns 0 if no sequence has an output. */
  int outputSize() {
    return Arrays.stream(outputs).mapToInt(step -> step.length).max().orElseThrow();
  }

  /** Returns where in the input the first sequence stood. */
  public long origin() {
    return positions.length == 0 ? 0 : positions[0];
  }

  void showInputs(Outliers outliers) {
    Arrays.stream(inputs).forEach(step -> outliers.add(step, positions));
  }

  void showOutputs(Outliers outliers) {
    Arrays.stream(outputs).forEach(step -> outliers.add(step, positions));
  }

  /**
   * Returns {@code [output][sequence]} after some steps, NaN for a sequence that has none there.
   */
  public double[][] outputsAfter(int steps) {
    return outputs[steps];
  }

  /** Returns the numbers of steps after which some sequence has an output. */
  public int[] labeledLengths() {
    return IntStream.rangeClosed(0, length()).filter(l -> outputs[l].length > 0).toArray();
  }

  /** Returns the outputs after one of the {@link #labeledLengths}, without the absent ones. */
  public double[][] presentOutputs(int steps) {
    return select(outputs[steps], labeledRows(steps));
  }

  /** Returns the examples of one of the {@link #labeledLengths}, each with a final output. */
  public Batch ofLength(int steps) {
    int[] rows = labeledRows(steps);
    double[][][] prefix = Arrays.copyOf(inputs, steps);
    if (rows.length == count) {
      return of(prefix, outputs[steps], heldOut);
    }
    Arrays.setAll(prefix, t -> select(inputs[t], rows));
    return of(prefix, select(outputs[steps], rows), heldOut);
  }

  /** Returns the final examples without their oldest steps. */
  public Batch lastSteps(int steps) {
    return of(Arrays.copyOfRange(inputs, length() - steps, length()), outputs[length()], heldOut);
  }

  /** Returns the sequences at some increasing places. */
  Batch sequences(int[] rows) {
    if (rows.length == count) {
      return this;
    }
    var x = new double[inputs.length][][];
    Arrays.setAll(x, t -> select(inputs[t], rows));
    var y = new double[outputs.length][][];
    for (int l = 0; l < y.length; l++) {
      double[][] all = outputs[l];
      boolean any = all.length > 0 && IntStream.of(rows).anyMatch(k -> !Double.isNaN(all[0][k]));
      y[l] = any ? select(all, rows) : UNLABELED;
    }
    long[] places =
        positions.length == 0
            ? positions
            : IntStream.of(rows).mapToLong(k -> positions[k]).toArray();
    return new Batch(rows.length, x, y, heldOut, places);
  }

  /** Joins at least one batch of one {@link #group}. */
  static Batch join(List<Batch> parts) {
    Batch first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    var x = new double[first.inputs.length][][];
    Arrays.setAll(x, t -> joined(parts, part -> part.inputs[t]));
    var y = new double[first.outputs.length][][];
    Arrays.setAll(y, l -> joined(parts, part -> part.outputs[l]));
    long[] places = parts.stream().flatMapToLong(part -> Arrays.stream(part.positions)).toArray();
    return new Batch(parts.stream().mapToInt(Batch::count).sum(), x, y, first.heldOut, places);
  }

  /** Joins one step of each part, with NaN for a part that has no values there. */
  private static double[][] joined(List<Batch> parts, Function<Batch, double[][]> step) {
    int width = parts.stream().mapToInt(part -> step.apply(part).length).max().orElseThrow();
    int total = parts.stream().mapToInt(Batch::count).sum();
    var whole = new double[width][];
    Arrays.setAll(whole, c -> Vectors.filled(total, Double.NaN));
    int at = 0;
    for (Batch part : parts) {
      double[][] values = step.apply(part);
      for (int c = 0; c < values.length; c++) {
        System.arraycopy(values[c], 0, whole[c], at, part.count);
      }
      at += part.count;
    }
    return whole;
  }

  /** Returns the batch with its inputs and outputs encoded. */
  public Batch encoded(Encoding encoding, OutputCoding coding) {
    var x = new double[inputs.length][][];
    Arrays.setAll(x, t -> encoding.encode(inputs[t], count));
    var y = new double[outputs.length][][];
    for (int l = 0; l < y.length; l++) {
      double[][] raw = outputs[l];
      y[l] = raw.length == 0 ? UNLABELED : new double[raw.length][];
      Arrays.setAll(y[l], o -> coding.encode(o, raw[o]));
    }
    return new Batch(count, x, y, heldOut, positions);
  }

  private Object writeReplace() {
    return new PackedBatch(this);
  }

  private int[] labeledRows(int steps) {
    var rows = new int[count];
    int found = 0;
    for (int row = 0; row < count; row++) {
      if (!Double.isNaN(outputs[steps][0][row])) {
        rows[found++] = row;
      }
    }
    return Arrays.copyOf(rows, found);
  }

  /** Copies some places of each array. */
  public static double[][] select(double[][] components, int[] rows) {
    var selected = new double[components.length][rows.length];
    for (int c = 0; c < components.length; c++) {
      for (int i = 0; i < rows.length; i++) {
        selected[c][i] = components[c][rows[i]];
      }
    }
    return selected;
  }
}
