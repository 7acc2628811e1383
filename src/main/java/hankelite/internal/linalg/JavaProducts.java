package hankelite.internal.linalg;

import java.util.stream.IntStream;

/**
 * Matrix products in plain Java. The JIT vectorizes a loop only when all its arrays share one
 * index, so large operands are first copied into separate rows. EJML's products do not, and take
 * over three times as long.
 */
final class JavaProducts {
  // A panel stays in the first-level cache, and a tile of the sum in the second.
  private static final int PANEL_WIDTH = 256;
  private static final int PANEL_DEPTH = 20;
  private static final int TILE_HEIGHT = 128;
  private static final int SMALL = 16;
  private static final int SHARED_ENTRIES = 1 << 21;

  private JavaProducts() {}

  /** Adds {@code a · b} to {@code sum}, transposing the operands whose flag is set. */
  static void addProduct(Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix sum) {
    int inner = flipA ? a.rows() : a.columns();
    boolean thin = Math.min(sum.rows(), sum.columns()) < SMALL;
    if (thin && !flipA && (flipB || sum.columns() <= 2)) {
      addDots(a, flipB ? b : b.transpose(), sum);
      return;
    }
    Matrix right = flipB ? b.transpose() : b;
    int rowStep = flipA ? 1 : inner;
    int innerStep = flipA ? sum.rows() : 1;
    if (thin) {
      addDirectly(a.data(), rowStep, innerStep, right, sum);
    } else {
      addByPanels(a.data(), rowStep, innerStep, right, sum);
    }
  }

  private static void addDots(Matrix a, Matrix b, Matrix sum) {
    int inner = a.columns();
    IntStream rows = IntStream.range(0, sum.rows());
    // Each entry is one thread's, so the bits do not depend on how many there are.
    (a.data().length > SHARED_ENTRIES ? rows.parallel() : rows)
        .forEach(
            i -> {
              for (int j = 0; j < sum.columns(); j++) {
                sum.add(i, j, Vectors.dot(a.data(), i * inner, b.data(), j * inner, inner));
              }
            });
  }

  private static void addDirectly(double[] a, int rowStep, int innerStep, Matrix b, Matrix sum) {
    int width = sum.columns();
    double[] source = b.data();
    double[] target = sum.data();
    for (int k = 0; k < b.rows(); k++) {
      for (int i = 0; i < sum.rows(); i++) {
        double factor = a[i * rowStep + k * innerStep];
        for (int j = 0; j < width; j++) {
          target[i * width + j] += factor * source[k * width + j];
        }
      }
    }
  }

  private static void addByPanels(double[] a, int rowStep, int innerStep, Matrix b, Matrix sum) {
    int panels = (sum.columns() + PANEL_WIDTH - 1) / PANEL_WIDTH;
    int evenWidth = (sum.columns() + panels - 1) / panels;
    var panel = new double[PANEL_DEPTH][evenWidth];
    var tile = new double[Math.min(TILE_HEIGHT, sum.rows())][evenWidth];
    for (int column = 0; column < sum.columns(); column += evenWidth) {
      int width = Math.min(evenWidth, sum.columns() - column);
      for (int top = 0; top < sum.rows(); top += TILE_HEIGHT) {
        int height = copyRows(sum, top, column, width, tile);
        for (int from = 0; from < b.rows(); from += PANEL_DEPTH) {
          int depth = copyRows(b, from, column, width, panel);
          for (int i = 0; i < height; i++) {
            int at = (top + i) * rowStep + from * innerStep;
            int k = 0;
            for (; k + 4 <= depth; k += 4) {
              addFour(tile[i], width, panel, k, a, at + k * innerStep, innerStep);
            }
            for (; k < depth; k++) {
              addOne(tile[i], 0, width, a[at + k * innerStep], panel[k]);
            }
          }
        }
        for (int i = 0; i < height; i++) {
          System.arraycopy(tile[i], 0, sum.data(), (top + i) * sum.columns() + column, width);
        }
      }
    }
  }

  /** Copies as many rows of a block as fit, and returns how many those were. */
  private static int copyRows(Matrix source, int top, int column, int width, double[][] into) {
    int count = Math.min(into.length, source.rows() - top);
    for (int i = 0; i < count; i++) {
      System.arraycopy(source.data(), (top + i) * source.columns() + column, into[i], 0, width);
    }
    return count;
  }

  private static void addFour(
      double[] row, int width, double[][] panel, int k, double[] a, int at, int step) {
    double a0 = a[at];
    double a1 = a[at + step];
    double a2 = a[at + 2 * step];
    double a3 = a[at + 3 * step];
    double[] b0 = panel[k];
    double[] b1 = panel[k + 1];
    double[] b2 = panel[k + 2];
    double[] b3 = panel[k + 3];
    for (int j = 0; j < width; j++) {
      row[j] += (a0 * b0[j] + a1 * b1[j]) + (a2 * b2[j] + a3 * b3[j]);
    }
  }

  /** Adds {@code factor · source} to {@code row} between two indices. */
  static void addOne(double[] row, int from, int to, double factor, double[] source) {
    for (int j = from; j < to; j++) {
      row[j] += factor * source[j];
    }
  }
}
