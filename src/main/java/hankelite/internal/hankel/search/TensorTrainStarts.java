package hankelite.internal.hankel.search;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.recovery.Recovered;
import hankelite.internal.hankel.recovery.TensorTrainAls;
import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.HankelBlocks;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.spectral.TrainBlocks;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Examples;
import hankelite.internal.linalg.TensorTrain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Spectral models from tensor trains that alternating least squares has fitted.
 *
 * @param form a basis of three lengths, or one window
 */
public record TensorTrainStarts(Fit fit, Examples examples, Form form, Function<Rnn, Loss> loss)
    implements Starts {
  /** The most unknowns in one core, whose normal equations each pass adds up. */
  static final int MAX_CORE = 4096;

  /** From random cores, longer windows seldom leave the plateau where they begin. */
  public static final int LONGEST_WINDOW = 16;

  private static final double DEFAULT_RIDGE = 1e-14;

  @Override
  public List<Candidate> of(int states) {
    if ((long) states * states * examples.inputSize() > MAX_CORE) {
      return List.of();
    }
    // With the size given there is one fit to make, so it needs no sample.
    Partitioned<Batch> data = fit.options.states().isPresent() ? examples.all() : examples.sample();
    return estimate(data, false, states).stream()
        .map(
            estimate ->
                Candidate.spectral(
                    form,
                    Map.of(),
                    estimate,
                    loss.apply(estimate.model()),
                    chosen -> onAllData(states).orElse(chosen)))
        .toList();
  }

  public Optional<Estimate> onAllData(int states) {
    return estimate(examples.all(), true, states);
  }

  private Optional<Estimate> estimate(Partitioned<Batch> data, boolean withHeldOut, int states) {
    var als =
        new TensorTrainAls(
            examples.inputSize(),
            examples.outputSize(),
            states,
            fit.options.ridge().orElse(DEFAULT_RIDGE),
            fit.options.seed());
    IntFunction<Partitioned<Batch>> ofLength = l -> Examples.ofLength(data, l, withHeldOut);
    boolean window = form instanceof Form.Window;
    int length = form.lengths().first();
    List<Recovered<TensorTrain>> trains =
        window
            ? List.of(als.window(ofLength.apply(length), length))
            : als.threeLengths(ofLength, length);
    HankelBlocks blocks =
        window
            ? TrainBlocks.ofWindow(trains.get(0).value())
            : TrainBlocks.ofThreeLengths(
                trains.get(0).value(), trains.get(1).value(), trains.get(2).value());
    var factors = new Factorization(blocks, states, fit.svd);
    fit.noteRank(factors.rank());
    return factors.rank() < states
        ? Optional.empty()
        : Optional.of(
            new Estimate(
                factors.model(states),
                factors.singularValues(),
                trains.stream().flatMap(train -> train.convergence().stream()).toList()));
  }
}
