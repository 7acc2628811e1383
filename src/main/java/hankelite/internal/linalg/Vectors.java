package hankelite.internal.linalg;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Arithmetic on plain arrays of equal length. */
public final class Vectors {
  private Vectors() {}

  public static double dot(double[] a, double[] b) {
    return dot(a, 0, b, 0, a.length);
  }

  /** Returns the dot product of two slices. */
  public static double dot(double[] a, int aFrom, double[] b, int bFrom, int length) {
    // Four sums, because one would wait on each addition.
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int i = 0;
    for (; i + 4 <= length; i += 4) {
      s0 += a[aFrom + i] * b[bFrom + i];
      s1 += a[aFrom + i + 1] * b[bFrom + i + 1];
      s2 += a[aFrom + i + 2] * b[bFrom + i + 2];
      s3 += a[aFrom + i + 3] * b[bFrom + i + 3];
    }
    for (; i < length; i++) {
      s0 += a[aFrom + i] * b[bFrom + i];
    }
    return (s0 + s1) + (s2 + s3);
  }

  public static double norm(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  public static double sum(double[] a) {
    double total = 0;
    for (double value : a) {
      total += value;
    }
    return total;
  }

  /** Adds {@code factor · source} to {@code target}. */
  public static void addTo(double[] target, double factor, double[] source) {
    if (target.length != source.length) {
      throw new IllegalArgumentException("Lengths " + target.length + " and " + source.length);
    }
    for (int i = 0; i < target.length; i++) {
      target[i] += factor * source[i];
    }
  }

  /** Adds the entrywise product of {@code a} and {@code b} to {@code target}. */
  public static void addProductTo(double[] target, double[] a, double[] b) {
    for (int i = 0; i < target.length; i++) {
      target[i] += a[i] * b[i];
    }
  }

  /** Returns {@code a + factor · b}. */
  public static double[] plus(double[] a, double factor, double[] b) {
    double[] result = a.clone();
    addTo(result, factor, b);
    return result;
  }

  public static double[] scaled(double[] a, double factor) {
    var result = new double[a.length];
    addTo(result, factor, a);
    return result;
  }

  public static double[] map(double[] a, DoubleUnaryOperator function) {
    var result = new double[a.length];
    Arrays.setAll(result, i -> function.applyAsDouble(a[i]));
    return result;
  }

  public static double[] filled(int length, double value) {
    var result = new double[length];
    Arrays.fill(result, value);
    return result;
  }

  /** Returns the indices from 0 up to {@code count}. */
  public static int[] range(int count) {
    return IntStream.range(0, count).toArray();
  }

  public static boolean allFinite(double[] a) {
    for (double value : a) {
      if (!Double.isFinite(value)) {
        return false;
      }
    }
    return true;
  }
}
