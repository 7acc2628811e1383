package hankelite.internal.spark;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Operator;
import hankelite.internal.linalg.SparseMatrix;
import hankelite.internal.linalg.SubspaceSvd;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.SvdMethod;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.DenseMatrix;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;

/**
 * Factors a block as a Spark {@link RowMatrix}, by subspace iteration on its {@code multiply}. Its
 * own {@code computeSVD} works on {@code AᵀA}, which loses half the digits and reports false
 * singular values near 1e-8 of the largest.
 */
final class RowMatrixSvd implements SvdMethod {
  /** Below this many stored entries, one machine finishes before the jobs would have started. */
  static final long WORTHWHILE_ENTRIES = 25_000_000;

  private static final int DENSE_ROUNDS = 100;

  private final JavaSparkContext context;
  private final long fromEntries;

  /** Distributes blocks of at least {@code fromEntries} entries, and factors the rest locally. */
  RowMatrixSvd(JavaSparkContext context, long fromEntries) {
    this.context = context;
    this.fromEntries = fromEntries;
  }

  @Override
  public Svd leading(Matrix block, int count) {
    if (block.data().length < fromEntries) {
      return LOCAL.leading(block, count);
    }
    return factor(rowsOf(block), rowsOf(block.transpose()), count, DENSE_ROUNDS);
  }

  @Override
  public Svd leading(SparseMatrix block, int count) {
    if (block.entries() < fromEntries) {
      return LOCAL.leading(block, count);
    }
    SparseMatrix transposed = block.transpose();
    // Transposing twice sorts each row's columns, which Spark's sparse vectors require.
    return factor(rowsOf(transposed.transpose()), rowsOf(transposed), count, SPARSE_ROUNDS);
  }

  private static List<Vector> rowsOf(Matrix block) {
    return Arrays.stream(block.toRows()).map(Vectors::dense).toList();
  }

  private static List<Vector> rowsOf(SparseMatrix block) {
    return IntStream.range(0, block.rows())
        .mapToObj(i -> Vectors.sparse(block.columns(), block.columnsOf(i), block.valuesOf(i)))
        .toList();
  }

  private Svd factor(List<Vector> rows, List<Vector> columns, int count, int rounds) {
    var block = new Distributed(distribute(rows, columns.size()), distribute(columns, rows.size()));
    try {
      return SubspaceSvd.leading(block, count, rounds);
    } finally {
      block.byRows.rows().unpersist(false);
      block.byColumns.rows().unpersist(false);
    }
  }

  private RowMatrix distribute(List<Vector> rows, int width) {
    return new RowMatrix(context.parallelize(rows).cache().rdd(), rows.size(), width);
  }

  private record Distributed(RowMatrix byRows, RowMatrix byColumns) implements Operator {
    @Override
    public int rows() {
      return (int) byRows.numRows();
    }

    @Override
    public int columns() {
      return (int) byRows.numCols();
    }

    @Override
    public Matrix times(Matrix right) {
      return multiply(byRows, right);
    }

    @Override
    public Matrix transposeTimes(Matrix right) {
      return multiply(byColumns, right);
    }

    private static Matrix multiply(RowMatrix left, Matrix right) {
      var columnMajor = new DenseMatrix(right.rows(), right.columns(), right.transpose().data());
      List<Vector> product = left.multiply(columnMajor).rows().toJavaRDD().collect();
      return Matrix.of(product.stream().map(Vector::toArray).toArray(double[][]::new));
    }
  }
}
