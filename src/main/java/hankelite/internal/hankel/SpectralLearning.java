package hankelite.internal.hankel;

import hankelite.FitReport;
import hankelite.internal.hankel.recovery.Recovered;
import hankelite.internal.hankel.spectral.Coordinates;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.HankelBlocks;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Shrinkage;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.SvdMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The algorithm of Rabusseau, Li and Precup (Result 3): regress each Hankel tensor, lay the tensors
 * out as blocks, factor the main block, and read the weights off the factors.
 *
 * @param coordinates those in which the block is truncated
 */
public record SpectralLearning(
    Recovery recovery, Form form, Shrinkage shrinkage, Coordinates coordinates, SvdMethod svd) {

  /** Singular values beyond the states that were asked for show whether those were enough. */
  public static final int VALUES_SHOWN = 48;

  /** Estimates the tensor of one length. Methods that seek a low rank are told the states. */
  @FunctionalInterface
  public interface Recovery {
    Recovered<Matrix> estimate(int length, Shrinkage shrinkage, int states);
  }

  /**
   * The factors of a Hankel block, of which a model of any size up to the rank is a leading block.
   */
  public record Factored(
      Factorization factors, Coordinates coordinates, List<FitReport.Convergence> convergence) {
    /** Step 4: {@code A^σ = P⁺ H^σ S⁺}, {@code Ω = P⁺ H^(L)} and {@code h0 = vec(H^(L)) S⁺}. */
    public Optional<Estimate> weights(int states) {
      if (states > factors.rank()) {
        return Optional.empty();
      }
      Rnn model = factors.model(states).readingThrough(coordinates.map());
      return Optional.of(new Estimate(model, factors.singularValues(), convergence));
    }
  }

  /** Returns the factors for models of up to {@code states} states. */
  public Factored run(int states) {
    // Step 1: H^(l) = argmin |X H − Y|², for l = L, 2L and 2L + 1 or all that the form needs.
    var tensors = new TreeMap<Integer, Matrix>();
    var convergence = new ArrayList<FitReport.Convergence>();
    for (int length : form.lengths()) {
      Recovered<Matrix> tensor = recovery.estimate(length, shrinkage, states);
      tensors.put(length, coordinates.convert(tensor.value(), length));
      convergence.addAll(tensor.convergence());
    }
    // Step 2: prefixes become rows, and suffixes columns.
    HankelBlocks blocks = form.layOut(tensors, coordinates.inputSize());
    // Step 3: H^(2L) ≈ P S.
    return new Factored(
        new Factorization(blocks, Math.max(VALUES_SHOWN, states), svd), coordinates, convergence);
  }
}
