import hankelite.internal.spark.BreezeMinimizer;
import java.util.Arrays;
import java.util.Iterator;

/** Prints where L-BFGS ends in Rosenbrock's valley, with whichever Breeze is on the class path. */
final class Rosenbrock {
  private Rosenbrock() {}

  public static void main(String[] args) {
    double[] point = {-1.2, 1};
    Iterator<double[]> steps = new BreezeMinimizer().steps(Rosenbrock::height, point);
    while (steps.hasNext()) {
      point = steps.next();
    }
    System.out.println(Arrays.toString(point));
  }

  private static double height(double[] x, double[] gradient) {
    double across = x[1] - x[0] * x[0];
    gradient[0] = -400 * x[0] * across - 2 * (1 - x[0]);
    gradient[1] = 200 * across;
    return 100 * across * across + (1 - x[0]) * (1 - x[0]);
  }
}
