package hankelite.internal.symbols.regression;

import hankelite.internal.linalg.Vectors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * L-BFGS on a loss plus a ridge for each weight. It asks for one point at a time, so that several
 * runs can share a pass. It remembers the curvature of the loss alone, so ridges may change on the
 * way.
 */
final class QuasiNewton {
  private static final int HISTORY = 8;
  private static final double ENOUGH_OF_THE_SLOPE = 1e-4;

  /** Features overlap, so a first step by each one's own curvature would go far too far. */
  private static final double FIRST_LENGTH = 0.1;

  /** A step, and how it changed the gradient of the loss. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Move(double[] step, double[] change) {}

  private final double[] curvature;
  private final Deque<Move> moves = new ArrayDeque<>();
  private double[] ridges;
  private double[] weights;
  private double loss;
  private double[] slopes;
  private double[] asked;
  private double promised;
  private double length = FIRST_LENGTH;

  /** Starts at some weights, given the loss there, its gradient and the diagonal of its Hessian. */
  QuasiNewton(double[] start, double loss, double[] slopes, double[] curvature, double[] ridges) {
    this.curvature = curvature;
    this.ridges = ridges;
    this.loss = loss;
    this.slopes = slopes;
    weights = start;
    asked = start;
  }

  double[] weights() {
    return weights;
  }

  void setRidges(double[] others) {
    ridges = others;
  }

  /** Returns the next point to try. */
  double[] ask() {
    double[] gradient = slopes.clone();
    Vectors.addProductTo(gradient, ridges, weights);
    double[] direction = solve(gradient);
    promised = length * Vectors.dot(gradient, direction);
    asked = Vectors.plus(weights, -length, direction);
    return asked;
  }

  /** Returns what the last step would have gained if the objective were straight. */
  double promised() {
    return promised;
  }

  /** Takes the loss and its gradient at that point, and goes there if it is low enough. */
  void tell(double lossThere, double[] slopesThere) {
    if (loss + penalty(weights) - lossThere - penalty(asked) < ENOUGH_OF_THE_SLOPE * promised) {
      length /= 3;
      return;
    }
    moves.addFirst(
        new Move(Vectors.plus(asked, -1, weights), Vectors.plus(slopesThere, -1, slopes)));
    if (moves.size() > HISTORY) {
      moves.removeLast();
    }
    weights = asked;
    loss = lossThere;
    slopes = slopesThere;
    length = 1;
  }

  private double penalty(double[] point) {
    double sum = 0;
    for (int i = 0; i < point.length; i++) {
      sum += ridges[i] * point[i] * point[i];
    }
    return sum / 2;
  }

  /** Returns about the inverse of the Hessian times a vector, by the two loops of the method. */
  double[] solve(double[] vector) {
    double[] result = vector.clone();
    var later = new ArrayDeque<Consumer<double[]>>();
    double scale = 1;
    for (Move move : moves) {
      double[] change = move.change.clone();
      Vectors.addProductTo(change, ridges, move.step);
      double bend = Vectors.dot(move.step, change);
      // Within its bin, the loss of a running duration is not convex.
      if (bend > 0) {
        scale = later.isEmpty() ? bend / Vectors.dot(change, scaled(change, 1)) : scale;
        double share = Vectors.dot(move.step, result) / bend;
        Vectors.addTo(result, -share, change);
        later.addFirst(
            sum -> Vectors.addTo(sum, share - Vectors.dot(change, sum) / bend, move.step));
      }
    }
    double[] solved = scaled(result, scale);
    later.forEach(correction -> correction.accept(solved));
    return solved;
  }

  private double[] scaled(double[] vector, double scale) {
    var result = new double[vector.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = scale * vector[i] / (curvature[i] + ridges[i]);
    }
    return result;
  }
}
