package hankelite.internal.hankel.sums;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * How raw values become a model's input: {@code (raw − offset) · map}, after a leading 1 if there
 * is a constant. Sums of products of many steps are well conditioned only in such coordinates.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Encoding(boolean constant, double[] offset, Matrix map) implements Serializable {

  /** Returns the encoding that changes nothing but to add the constant, if asked. */
  public static Encoding identity(boolean constant, int rawSize) {
    return new Encoding(constant, new double[rawSize], Matrix.identity(rawSize));
  }

  public int rawSize() {
    return offset.length;
  }

  /** Returns d, the size of an encoded input. */
  public int size() {
    return map.columns() + first();
  }

  private int first() {
    return constant ? 1 : 0;
  }

  /** Encodes {@code [component][vector]}. A NaN reaches only the components that depend on it. */
  public double[][] encode(double[][] raw, int count) {
    var encoded = new double[size()][count];
    if (constant) {
      Arrays.fill(encoded[0], 1);
    }
    for (int i = 0; i < offset.length; i++) {
      for (int j = 0; j < map.columns(); j++) {
        if (map.get(i, j) != 0) {
          addShifted(encoded[first() + j], map.get(i, j), raw[i], offset[i]);
        }
      }
    }
    return encoded;
  }

  /** Overwrites {@code encoded} with the encoding of the raw values that start at {@code from}. */
  public void encodeOne(double[] raw, int from, double[] encoded) {
    Arrays.fill(encoded, 0);
    encoded[0] = first();
    for (int i = 0; i < offset.length; i++) {
      for (int j = 0; j < map.columns(); j++) {
        encoded[first() + j] += (raw[from + i] - offset[i]) * map.get(i, j);
      }
    }
  }

  private static void addShifted(double[] target, double factor, double[] source, double shift) {
    for (int i = 0; i < target.length; i++) {
      target[i] += factor * (source[i] - shift);
    }
  }

  /** Returns C with {@code target's input = this input · C}. This encoding must be invertible. */
  public Matrix conversionTo(Encoding target) {
    return conversionTo(target, new double[rawSize()], Matrix.identity(rawSize()));
  }

  /** The same, for a target whose raw values are {@code shift + raw · rawMap}. */
  public Matrix conversionTo(Encoding target, double[] shift, Matrix rawMap) {
    var conversion = new Matrix(size(), target.size());
    conversion.set(first(), target.first(), inverseMap().times(rawMap).times(target.map));
    if (constant) {
      double[] origin = Vectors.plus(Matrix.rowOf(offset).times(rawMap).data(), 1, shift);
      conversion.set(0, 0, 1);
      conversion.set(0, 1, Matrix.rowOf(Vectors.plus(origin, -1, target.offset)).times(target.map));
    }
    return conversion;
  }

  private Matrix inverseMap() {
    // Rows carry their column's units, which may differ by many orders of magnitude.
    var unit = new double[rawSize()];
    Arrays.setAll(unit, i -> 1 / Vectors.norm(map.row(i)));
    Svd svd = Svd.of(map.scaleRows(unit));
    Matrix right = svd.right().scaleColumns(Vectors.map(svd.values(), s -> 1 / s));
    return right.timesTranspose(svd.left()).scaleColumns(unit);
  }
}
