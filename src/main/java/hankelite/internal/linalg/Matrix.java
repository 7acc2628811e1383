package hankelite.internal.linalg;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;

/**
 * A dense row-major matrix. It wraps its array without copying, so a tensor is reshaped for free.
 * Only {@link #set} and {@link #add} change it; every other method returns a new value or a view.
 */
public final class Matrix implements Operator, Serializable {
  private static final long serialVersionUID = 1;

  private final int rows;
  private final int columns;
  private final double[] data;

  /** Creates a matrix of zeros. */
  public Matrix(int rows, int columns) {
    this(rows, columns, new double[Math.multiplyExact(rows, columns)]);
  }

  /** Wraps {@code data}, which the matrix then shares. */
  public Matrix(int rows, int columns, double[] data) {
    if ((long) rows * columns != data.length) {
      throw new IllegalArgumentException(data.length + " entries for " + rows + " x " + columns);
    }
    this.rows = rows;
    this.columns = columns;
    this.data = data;
  }

  /** Copies rows of equal length; there must be at least one. */
  public static Matrix of(double[]... rows) {
    var result = new Matrix(rows.length, rows[0].length);
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != result.columns) {
        throw new IllegalArgumentException("Row " + i + " differs in length from row 0");
      }
      System.arraycopy(rows[i], 0, result.data, i * result.columns, result.columns);
    }
    return result;
  }

  /** Wraps a vector as one row. */
  public static Matrix rowOf(double[] vector) {
    return new Matrix(1, vector.length, vector);
  }

  /** Wraps a vector as one column. */
  public static Matrix columnOf(double[] vector) {
    return new Matrix(vector.length, 1, vector);
  }

  /** Stacks at least one matrix, all equally wide. */
  public static Matrix above(List<Matrix> parts) {
    double[] entries = parts.stream().flatMapToDouble(part -> Arrays.stream(part.data)).toArray();
    return rowOf(entries).withColumns(parts.get(0).columns);
  }

  public static Matrix identity(int size) {
    var result = new Matrix(size, size);
    for (int i = 0; i < size; i++) {
      result.set(i, i, 1);
    }
    return result;
  }

  /** Returns a matrix of independent standard normal entries. */
  public static Matrix gaussian(int rows, int columns, Random random) {
    var result = new Matrix(rows, columns);
    Arrays.setAll(result.data, i -> random.nextGaussian());
    return result;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  /** Returns the backing array, not a copy. */
  public double[] data() {
    return data;
  }

  /** Returns a view of the same entries for EJML. */
  DMatrixRMaj ejml() {
    return DMatrixRMaj.wrap(rows, columns, data);
  }

  public double get(int row, int column) {
    return data[row * columns + column];
  }

  public void set(int row, int column, double value) {
    data[row * columns + column] = value;
  }

  public void add(int row, int column, double value) {
    data[row * columns + column] += value;
  }

  /** Returns a copy of one row. */
  public double[] row(int row) {
    return Arrays.copyOfRange(data, row * columns, (row + 1) * columns);
  }

  /** Returns a copy of one column. */
  public double[] column(int column) {
    return block(0, rows, column, column + 1).data;
  }

  public double[] diagonal() {
    var result = new double[Math.min(rows, columns)];
    Arrays.setAll(result, i -> get(i, i));
    return result;
  }

  /** Returns a copy as an array of rows. */
  public double[][] toRows() {
    var result = new double[rows][];
    Arrays.setAll(result, this::row);
    return result;
  }

  public Matrix copy() {
    return new Matrix(rows, columns, data.clone());
  }

  /** Returns a view of the same entries with the given number of rows. */
  public Matrix withRows(int count) {
    return new Matrix(count, data.length / count, data);
  }

  /** Returns a view of the same entries with the given number of columns. */
  public Matrix withColumns(int count) {
    return new Matrix(data.length / count, count, data);
  }

  /** Copies the given ranges, ends excluded. */
  public Matrix block(int fromRow, int toRow, int fromColumn, int toColumn) {
    var result = new Matrix(toRow - fromRow, toColumn - fromColumn);
    for (int i = 0; i < result.rows; i++) {
      int from = (fromRow + i) * columns + fromColumn;
      System.arraycopy(data, from, result.data, i * result.columns, result.columns);
    }
    return result;
  }

  /** Overwrites the entries that {@code part} covers when its corner is at the given place. */
  public void set(int row, int column, Matrix part) {
    for (int i = 0; i < part.rows; i++) {
      int to = (row + i) * columns + column;
      System.arraycopy(part.data, i * part.columns, data, to, part.columns);
    }
  }

  /** Copies the entries at the crossings of the given rows and columns. */
  public Matrix select(int[] rowIndices, int[] columnIndices) {
    var result = new Matrix(rowIndices.length, columnIndices.length);
    for (int i = 0; i < result.rows; i++) {
      for (int j = 0; j < result.columns; j++) {
        result.set(i, j, get(rowIndices[i], columnIndices[j]));
      }
    }
    return result;
  }

  public Matrix transpose() {
    var result = new Matrix(columns, rows);
    for (int from = 0; from < rows; from += 16) {
      int to = Math.min(rows, from + 16);
      for (int j = 0; j < columns; j++) {
        for (int i = from; i < to; i++) {
          result.data[j * rows + i] = data[i * columns + j];
        }
      }
    }
    return result;
  }

  @Override
  public Matrix times(Matrix right) {
    return product(false, right, false);
  }

  @Override
  public Matrix transposeTimes(Matrix right) {
    return product(true, right, false);
  }

  /** Returns {@code this · rightᵀ}. */
  public Matrix timesTranspose(Matrix right) {
    return product(false, right, true);
  }

  /** Returns {@code thisᵀ · this}, in half the work of a general product. */
  public Matrix gram() {
    return Backend.forWork((double) rows * columns * columns).gram(this);
  }

  private Matrix product(boolean flip, Matrix right, boolean flipRight) {
    int inner = flip ? rows : columns;
    if (inner != (flipRight ? right.columns : right.rows)) {
      throw new IllegalArgumentException("Cannot multiply " + this + " by " + right);
    }
    var result = new Matrix(flip ? columns : rows, flipRight ? right.rows : right.columns);
    // A native call copies its operands, which costs more than a product with a vector or two.
    boolean thin = Math.min(result.rows, result.columns) <= 2;
    Backend.forWork(thin ? 0 : (double) result.data.length * inner)
        .addProduct(this, flip, right, flipRight, result);
    return result;
  }

  /** Returns {@code this + factor · other}. */
  public Matrix plus(double factor, Matrix other) {
    return new Matrix(rows, columns, Vectors.plus(data, factor, other.data));
  }

  public Matrix scaled(double factor) {
    return new Matrix(rows, columns, Vectors.scaled(data, factor));
  }

  /** Returns {@code diag(factors) · this}. */
  public Matrix scaleRows(double[] factors) {
    var result = new Matrix(rows, columns);
    for (int i = 0; i < rows; i++) {
      for (int at = i * columns; at < (i + 1) * columns; at++) {
        result.data[at] = data[at] * factors[i];
      }
    }
    return result;
  }

  /** Returns {@code this · diag(factors)}. */
  public Matrix scaleColumns(double[] factors) {
    var result = new Matrix(rows, columns);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        result.data[i * columns + j] = data[i * columns + j] * factors[j];
      }
    }
    return result;
  }

  /** Returns the sum of the entrywise products. */
  public double dot(Matrix other) {
    return Vectors.dot(data, other.data);
  }

  /** Returns the Frobenius norm. */
  public double norm() {
    return Vectors.norm(data);
  }

  @Override
  public String toString() {
    return rows + " x " + columns + " matrix";
  }
}
