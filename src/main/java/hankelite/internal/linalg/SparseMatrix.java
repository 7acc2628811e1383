package hankelite.internal.linalg;

import java.io.Serializable;
import java.util.Arrays;

/** An immutable matrix in compressed rows. */
public final class SparseMatrix implements Operator, Serializable {
  private static final long serialVersionUID = 1;

  private final int columns;
  private final int[] rowStart;
  private final int[] columnOf;
  private final double[] values;

  private SparseMatrix(int columns, int[] rowStart, int[] columnOf, double[] values) {
    this.columns = columns;
    this.rowStart = rowStart;
    this.columnOf = columnOf;
    this.values = values;
  }

  /** Builds a matrix from entries at distinct places; within a row they keep their order. */
  public static SparseMatrix of(
      int rows, int columns, int[] entryRows, int[] entryColumns, double[] entryValues) {
    var rowStart = new int[rows + 1];
    for (int row : entryRows) {
      rowStart[row + 1]++;
    }
    for (int i = 0; i < rows; i++) {
      rowStart[i + 1] += rowStart[i];
    }
    int[] next = rowStart.clone();
    var columnOf = new int[entryRows.length];
    var values = new double[entryRows.length];
    for (int k = 0; k < entryRows.length; k++) {
      int at = next[entryRows[k]]++;
      columnOf[at] = entryColumns[k];
      values[at] = entryValues[k];
    }
    return new SparseMatrix(columns, rowStart, columnOf, values);
  }

  @Override
  public int rows() {
    return rowStart.length - 1;
  }

  @Override
  public int columns() {
    return columns;
  }

  /** Returns the number of stored entries. */
  public int entries() {
    return values.length;
  }

  /** Returns a copy of the columns that one row stores. */
  public int[] columnsOf(int row) {
    return Arrays.copyOfRange(columnOf, rowStart[row], rowStart[row + 1]);
  }

  /** Returns a copy of one row's values, in the order of {@link #columnsOf}. */
  public double[] valuesOf(int row) {
    return Arrays.copyOfRange(values, rowStart[row], rowStart[row + 1]);
  }

  public SparseMatrix transpose() {
    var rowOf = new int[values.length];
    for (int i = 0; i < rows(); i++) {
      Arrays.fill(rowOf, rowStart[i], rowStart[i + 1], i);
    }
    return of(columns, rows(), columnOf, rowOf, values);
  }

  @Override
  public Matrix times(Matrix right) {
    double[][] source = right.toRows();
    var result = new Matrix(rows(), right.columns());
    var row = new double[right.columns()];
    for (int i = 0; i < rows(); i++) {
      Arrays.fill(row, 0);
      for (int at = rowStart[i]; at < rowStart[i + 1]; at++) {
        Vectors.addTo(row, values[at], source[columnOf[at]]);
      }
      result.set(i, 0, Matrix.rowOf(row));
    }
    return result;
  }

  @Override
  public Matrix transposeTimes(Matrix right) {
    return transpose().times(right);
  }
}
