package hankelite.internal.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The kernels without native code, for small operands and for platforms that OpenBLAS misses. */
final class JavaBackend extends Backend {
  @Override
  public String name() {
    return "pure Java";
  }

  @Override
  void addProduct(Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix sum) {
    JavaProducts.addProduct(a, flipA, b, flipB, sum);
  }

  @Override
  Matrix gram(Matrix a) {
    var gram = new Matrix(a.columns(), a.columns());
    addProduct(a, true, a, false, gram);
    return gram;
  }

  @Override
  int pivotedCholesky(Matrix a, int[] order, double tolerance) {
    int size = a.rows();
    Arrays.setAll(order, i -> i);
    double[] remaining = a.diagonal();
    var root = new double[size][];
    int rank = 0;
    for (; rank < size; rank++) {
      int pivot = rank;
      for (int j = rank; j < size; j++) {
        pivot = remaining[j] > remaining[pivot] ? j : pivot;
      }
      if (!(remaining[pivot] > tolerance)) {
        break;
      }
      int chosen = order[pivot];
      order[pivot] = order[rank];
      order[rank] = chosen;
      swap(remaining, rank, pivot);
      var row = new double[size];
      for (int j = rank + 1; j < size; j++) {
        row[j] = a.get(chosen, order[j]);
      }
      for (int k = 0; k < rank; k++) {
        swap(root[k], rank, pivot);
        JavaProducts.addOne(row, rank + 1, size, -root[k][rank], root[k]);
      }
      row[rank] = Math.sqrt(remaining[rank]);
      for (int j = rank + 1; j < size; j++) {
        row[j] /= row[rank];
        remaining[j] -= row[j] * row[j];
      }
      root[rank] = row;
    }
    for (int k = 0; k < rank; k++) {
      a.set(k, 0, Matrix.rowOf(root[k]));
    }
    return rank;
  }

  private static void swap(double[] values, int i, int j) {
    double held = values[i];
    values[i] = values[j];
    values[j] = held;
  }

  @Override
  Svd svd(Matrix a) {
    var solver = DecompositionFactory_DDRM.svd(a.rows(), a.columns(), true, true, true);
    if (!solver.decompose(a.copy().ejml())) {
      throw new IllegalStateException("The SVD of a " + a + " did not converge");
    }
    DMatrixRMaj left = solver.getU(null, false);
    DMatrixRMaj right = solver.getV(null, false);
    double[] values = Arrays.copyOf(solver.getSingularValues(), solver.numberOfSingularValues());
    SingularOps_DDRM.descendingOrder(left, false, values, values.length, right, false);
    return new Svd(wrap(left), values, wrap(right));
  }

  private static Matrix wrap(DMatrixRMaj matrix) {
    return new Matrix(
        matrix.numRows, matrix.numCols, Arrays.copyOf(matrix.data, matrix.getNumElements()));
  }

  @Override
  PanelSum panelSum(int leftRows, int rightRows, int depth) {
    var left = new Matrix(leftRows, depth);
    var right = new Matrix(rightRows, depth);
    // A product transposes its second operand, so that should be the smaller panel.
    boolean flipped = leftRows < rightRows;
    Matrix first = flipped ? right : left;
    Matrix second = flipped ? left : right;
    var sum = new Matrix(first.rows(), second.rows());
    return new PanelSum() {
      @Override
      public void setLeft(int row, double[] values, int count) {
        System.arraycopy(values, 0, left.data(), row * depth, count);
      }

      @Override
      public void setRight(int row, double[] values, int count) {
        System.arraycopy(values, 0, right.data(), row * depth, count);
      }

      @Override
      public void accumulate(int count) {
        Matrix a = count == depth ? first : first.block(0, first.rows(), 0, count);
        Matrix b = count == depth ? second : second.block(0, second.rows(), 0, count);
        addProduct(a, false, b, true, sum);
      }

      @Override
      public double[] sum() {
        return (flipped ? sum.transpose() : sum.copy()).data();
      }

      @Override
      public void close() {}
    };
  }
}
