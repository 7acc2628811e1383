package hankelite.internal.linalg;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A tensor of shape [d, …, d, p] as a chain of l cores. Core t has shape [r_t · d, r_{t+1}], with
 * r_0 = 1 and r_l = p, so it takes l·r²·d numbers in place of d^l·p. Immutable.
 */
public record TensorTrain(int letters, List<Matrix> cores) implements Serializable {
  public TensorTrain {
    cores = List.copyOf(cores);
  }

  /** Approximates a tensor of shape [d^l, p] at the given rank, by one SVD for each bond. */
  public static TensorTrain truncating(Matrix tensor, int letters, int length, int rank) {
    var cores = new ArrayList<Matrix>();
    Matrix rest = tensor.withRows(letters);
    for (int t = 1; t < length; t++) {
      Svd svd = Svd.of(rest).leading(rank);
      cores.add(svd.left());
      rest = svd.left().transposeTimes(rest).withRows(svd.values().length * letters);
    }
    cores.add(rest);
    return new TensorTrain(letters, cores);
  }

  public int length() {
    return cores.size();
  }

  public Matrix core(int t) {
    return cores.get(t);
  }

  /** Returns r_t, the size of the bond before core t; r_l is the number of outputs. */
  public int rank(int t) {
    return t == 0 ? 1 : cores.get(t - 1).columns();
  }

  /** Returns the matrix that core t applies for one letter, shape [r_t, r_{t+1}]. */
  public Matrix slice(int t, int letter) {
    int width = rank(t + 1);
    return core(t).withRows(rank(t)).block(0, rank(t), letter * width, (letter + 1) * width);
  }

  public TensorTrain withCore(int t, Matrix core) {
    var changed = new ArrayList<>(cores);
    changed.set(t, core);
    return new TensorTrain(letters, changed);
  }

  /**
   * Returns the same tensor with cores before {@code t} left-orthogonal and those after it right-.
   */
  public TensorTrain centeredAt(int t) {
    var moved = new ArrayList<>(cores);
    for (int k = 0; k < t; k++) {
      Matrix basis = Svd.of(moved.get(k)).left();
      Matrix next = moved.get(k + 1).withRows(moved.get(k).columns());
      Matrix carried = basis.transposeTimes(moved.get(k)).times(next);
      moved.set(k + 1, carried.withRows(basis.columns() * letters));
      moved.set(k, basis);
    }
    for (int k = length() - 1; k > t; k--) {
      Matrix wide = moved.get(k).withRows(moved.get(k - 1).columns());
      Matrix basis = Svd.of(wide).right();
      moved.set(k - 1, moved.get(k - 1).times(wide.times(basis)));
      moved.set(k, basis.transpose().withRows(basis.columns() * letters));
    }
    return new TensorTrain(letters, moved);
  }

  /** Contracts the first {@code steps} cores with those of another train: [r_steps, r'_steps]. */
  public Matrix leftOverlap(TensorTrain other, int steps) {
    Matrix overlap = Matrix.identity(1);
    for (int t = 0; t < steps; t++) {
      Matrix carried = overlap.times(other.core(t).withRows(other.rank(t)));
      overlap = core(t).transposeTimes(carried.withRows(rank(t) * letters));
    }
    return overlap;
  }

  /** Contracts the last {@code steps} cores, and the outputs, with those of another train. */
  public Matrix rightOverlap(TensorTrain other, int steps) {
    Matrix overlap = Matrix.identity(rank(length()));
    for (int k = 1; k <= steps; k++) {
      int mine = length() - k;
      int theirs = other.length() - k;
      Matrix carried = core(mine).times(overlap).withRows(rank(mine));
      overlap = carried.timesTranspose(other.core(theirs).withRows(other.rank(theirs)));
    }
    return overlap;
  }

  /** Returns all entries, shape [d^l, p]. */
  public Matrix expand() {
    Matrix full = Matrix.identity(1);
    for (int t = 0; t < length(); t++) {
      full = full.times(core(t).withRows(rank(t))).withColumns(rank(t + 1));
    }
    return full;
  }
}
