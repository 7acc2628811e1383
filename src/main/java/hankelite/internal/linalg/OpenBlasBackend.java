package hankelite.internal.linalg;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpstrf;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUpper;
import static org.bytedeco.openblas.global.openblas_nolapack.blas_set_num_threads;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * The kernels on OpenBLAS. LAPACK is column-major, so it is handed each matrix as its transpose.
 */
final class OpenBlasBackend extends Backend {
  OpenBlasBackend() {
    // JavaCPP otherwise caps the whole process's memory by the heap's size, and polls it.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    Loader.load(openblas.class);
    blas_set_num_threads(1);
  }

  @Override
  public String name() {
    return "OpenBLAS";
  }

  @Override
  void addProduct(Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix sum) {
    cblas_dgemm(
        CblasRowMajor,
        flipA ? CblasTrans : CblasNoTrans,
        flipB ? CblasTrans : CblasNoTrans,
        sum.rows(),
        sum.columns(),
        flipA ? a.rows() : a.columns(),
        1,
        a.data(),
        a.columns(),
        b.data(),
        b.columns(),
        1,
        sum.data(),
        sum.columns());
  }

  @Override
  Matrix gram(Matrix a) {
    int size = a.columns();
    var gram = new Matrix(size, size);
    cblas_dsyrk(
        CblasRowMajor,
        CblasUpper,
        CblasTrans,
        size,
        a.rows(),
        1,
        a.data(),
        size,
        0,
        gram.data(),
        size);
    // A few columns at a time, so that the rows being read stay in cache.
    for (int from = 0; from < size; from += 16) {
      for (int i = from; i < size; i++) {
        for (int j = from; j < Math.min(i, from + 16); j++) {
          gram.set(i, j, gram.get(j, i));
        }
      }
    }
    return gram;
  }

  @Override
  int pivotedCholesky(Matrix a, int[] order, double tolerance) {
    var rank = new int[1];
    int status =
        LAPACKE_dpstrf(
            LAPACK_COL_MAJOR, (byte) 'L', a.rows(), a.data(), a.rows(), order, rank, tolerance);
    if (status < 0) {
      throw new IllegalStateException("dpstrf rejected argument " + -status);
    }
    Arrays.setAll(order, i -> order[i] - 1);
    return rank[0];
  }

  @Override
  Svd svd(Matrix a) {
    int count = Math.min(a.rows(), a.columns());
    var values = new double[count];
    var left = new Matrix(a.rows(), count);
    var rightTransposed = new Matrix(count, a.columns());
    int status =
        LAPACKE_dgesdd(
            LAPACK_COL_MAJOR,
            (byte) 'S',
            a.columns(),
            a.rows(),
            a.data().clone(),
            a.columns(),
            values,
            rightTransposed.data(),
            a.columns(),
            left.data(),
            count);
    // Divide and conquer fails to converge on rare matrices that QR iteration handles.
    return status == 0 ? new Svd(left, values, rightTransposed.transpose()) : java().svd(a);
  }

  @Override
  PanelSum panelSum(int leftRows, int rightRows, int depth) {
    return new OffHeapPanels(leftRows, rightRows, depth);
  }

  /** Off the heap, because JNI would copy all three arrays on every call. */
  private static final class OffHeapPanels implements PanelSum {
    private final int leftRows;
    private final int rightRows;
    private final int stride;
    private final DoublePointer left;
    private final DoublePointer right;
    private final DoublePointer sum;
    private final DoubleBuffer leftView;
    private final DoubleBuffer rightView;

    OffHeapPanels(int leftRows, int rightRows, int depth) {
      this.leftRows = leftRows;
      this.rightRows = rightRows;
      // A power of two would map every row to the same few cache sets.
      stride = depth + 8;
      left = new DoublePointer((long) leftRows * stride);
      right = new DoublePointer((long) rightRows * stride);
      sum = new DoublePointer((long) leftRows * rightRows).zero();
      leftView = left.asBuffer();
      rightView = right.asBuffer();
    }

    @Override
    public void setLeft(int row, double[] values, int count) {
      leftView.put(row * stride, values, 0, count);
    }

    @Override
    public void setRight(int row, double[] values, int count) {
      rightView.put(row * stride, values, 0, count);
    }

    @Override
    public void accumulate(int count) {
      cblas_dgemm(
          CblasRowMajor,
          CblasNoTrans,
          CblasTrans,
          leftRows,
          rightRows,
          count,
          1,
          left,
          stride,
          right,
          stride,
          1,
          sum,
          rightRows);
    }

    @Override
    public double[] sum() {
      var result = new double[leftRows * rightRows];
      sum.get(result);
      return result;
    }

    @Override
    public void close() {
      left.close();
      right.close();
      sum.close();
    }
  }
}
