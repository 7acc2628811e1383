package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Tensors;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The sums that determine the squared error of any model on the examples of one length.
 *
 * <p>{@code XᵀX = Σ (x_1 x_1ᵀ) ⊗ … ⊗ (x_l x_lᵀ)} and each factor is symmetric, so only {@code
 * (d(d+1)/2)^l} of its d^2l entries are distinct. Those are what is stored and shipped.
 *
 * @param packed the distinct entries of XᵀX
 * @param cross XᵀY, shape [d^l, p]
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Moments(int inputSize, int length, double[] packed, Matrix cross, Scatter outputs)
    implements Serializable {

  /** Returns how many distinct entries XᵀX has, as a double because it may be vast. */
  public static double packedSize(int inputSize, int length) {
    return Math.pow(inputSize * (inputSize + 1.0) / 2, length);
  }

  public double count() {
    return outputs.count();
  }

  public Moments plus(Moments other) {
    return new Moments(
        inputSize,
        length,
        Vectors.plus(packed, 1, other.packed),
        cross.plus(1, other.cross),
        outputs.merge(other.outputs));
  }

  /** Returns the sums as if each example counted {@code weight} times. */
  public Moments weighted(double weight) {
    return new Moments(
        inputSize,
        length,
        Vectors.scaled(packed, weight),
        cross.scaled(weight),
        outputs.weighted(weight));
  }

  /** Returns the sums that inputs {@code x · map} would have given. */
  public Moments withInputs(Matrix map) {
    Matrix pairs =
        Tensors.alongModes(Matrix.columnOf(packed), SymmetricPairs.inducedBy(map), length);
    return new Moments(
        map.columns(), length, pairs.data(), Tensors.alongModes(cross, map, length), outputs);
  }

  /**
   * Returns the sums that outputs {@code y ∘ scale + shift} would have given. A shift needs input 0
   * to be the constant.
   */
  public Moments withOutputs(double[] scale, double[] shift) {
    Matrix changed = cross.scaleColumns(scale);
    var withConstant = new int[cross.rows()];
    for (int word = 0; word < withConstant.length; word++) {
      withConstant[word] =
          withConstant[word / inputSize] * SymmetricPairs.count(inputSize)
              + SymmetricPairs.index(word % inputSize, 0);
      for (int o = 0; o < shift.length; o++) {
        changed.add(word, o, shift[o] * packed[withConstant[word]]);
      }
    }
    double[] mean = Vectors.plus(Matrix.rowOf(outputs.mean()).scaleColumns(scale).data(), 1, shift);
    var moved = new Scatter(count(), mean, outputs.squares().scaleRows(scale).scaleColumns(scale));
    return new Moments(inputSize, length, packed, changed, moved);
  }

  /**
   * Returns the sums of the same examples cut to their last steps. Input 0 must be the constant.
   */
  public Moments lastSteps(int steps) {
    return new Moments(
        inputSize,
        steps,
        Arrays.copyOf(packed, (int) packedSize(inputSize, steps)),
        cross.block(0, Tensors.size(inputSize, steps), 0, cross.columns()),
        outputs);
  }

  /**
   * Returns the summary of {@code [y, x_l, …, x_1]}. Input 0 must be the constant, and is left out.
   */
  Scatter lags() {
    int p = cross.columns();
    int width = inputSize - 1;
    int size = p + length * width;
    var sums = new Matrix(size, size);
    double[] mean = Arrays.copyOf(outputs.mean(), size);
    for (int i = 0; i < length * width; i++) {
      mean[p + i] =
          packed[SymmetricPairs.index(1 + i % width, 0) * pairStride(i / width)] / count();
    }
    sums.set(0, 0, outputs.squares());
    for (int i = 0; i < length * width; i++) {
      for (int o = 0; o < p; o++) {
        double sum = cross.get((1 + i % width) * Tensors.size(inputSize, i / width), o);
        sums.set(p + i, o, sum - count() * mean[p + i] * mean[o]);
        sums.set(o, p + i, sums.get(p + i, o));
      }
      for (int j = 0; j < length * width; j++) {
        int word =
            i / width == j / width
                ? SymmetricPairs.index(1 + i % width, 1 + j % width) * pairStride(i / width)
                : SymmetricPairs.index(1 + i % width, 0) * pairStride(i / width)
                    + SymmetricPairs.index(1 + j % width, 0) * pairStride(j / width);
        sums.set(p + i, p + j, packed[word] - count() * mean[p + i] * mean[p + j]);
      }
    }
    return new Scatter(count(), mean, sums);
  }

  /**
   * Returns how far apart the packed entries lie that differ at a step {@code lag} before the last.
   */
  private int pairStride(int lag) {
    return Tensors.size(SymmetricPairs.count(inputSize), lag);
  }

  /** Expands the packed entries to the full XᵀX. */
  public NormalEquations equations() {
    int[][] early = SymmetricPairs.wordIndex(inputSize, length / 2);
    int[][] late = SymmetricPairs.wordIndex(inputSize, length - length / 2);
    int stride = (int) packedSize(inputSize, length - length / 2);
    var gram = new Matrix(cross.rows(), cross.rows());
    double[] entries = gram.data();
    int at = 0;
    for (int[] earlyRow : early) {
      for (int[] lateRow : late) {
        for (int earlyPair : earlyRow) {
          for (int latePair : lateRow) {
            entries[at++] = packed[earlyPair * stride + latePair];
          }
        }
      }
    }
    double[] meanSquares = Vectors.map(outputs.mean(), mean -> mean * mean);
    double[] squares = Vectors.plus(outputs.squares().diagonal(), count(), meanSquares);
    return new NormalEquations(gram, cross, squares, count());
  }
}
