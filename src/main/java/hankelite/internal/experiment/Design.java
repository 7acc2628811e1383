package hankelite.internal.experiment;

import hankelite.internal.hankel.spectral.Basis;
import hankelite.internal.store.JsonValue;
import hankelite.internal.synth.Planted;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The settings of an experiment, as {@code conf/experiments} has them.
 *
 * @param addition whether the target is the addition task, and not a random 2-RNN of these sizes
 * @param examples the numbers of examples of each length to try
 * @param seeds how many targets and samples each point is the median of
 */
public record Design(
    boolean addition,
    int states,
    int inputSize,
    int outputSize,
    int basisLength,
    int testLength,
    List<Integer> examples,
    List<Double> noise,
    int seeds) {
  /** Every method but the last solves normal equations of this many unknowns many times. */
  private static final int MAX_UNKNOWNS = 4096;

  public static Design read(JsonValue json) {
    String target = json.get("target").as(String.class);
    json.get("target")
        .require(Set.of("random-rnn", "addition").contains(target), "random-rnn or addition");
    boolean addition = target.equals("addition");
    var design =
        new Design(
            addition,
            json.get("states").integer(1, 32),
            addition ? 3 : json.get("input_size").integer(2, 16),
            addition ? 1 : json.get("output_size").integer(1, 16),
            json.get("basis_length").integer(1, 5),
            json.get("test_length").integer(1, 100),
            json.get("examples").list(count -> count.integer(1, 1_000_000)),
            json.get("noise").list(JsonValue::number),
            json.get("seeds").integer(1, 1000));
    json.get("examples").require(!design.examples.isEmpty(), "a list of counts");
    json.get("noise")
        .require(
            !design.noise.isEmpty() && Collections.min(design.noise) >= 0,
            "a list of standard deviations");
    json.get("basis_length")
        .require(
            Math.pow(design.inputSize, design.basis().longestLength()) <= MAX_UNKNOWNS,
            "small enough for at most " + MAX_UNKNOWNS + " unknowns");
    json.get("states")
        .require(
            design.states <= design.basis().capacity(design.inputSize, design.outputSize),
            "within the rank of the Hankel block");
    return design;
  }

  Basis basis() {
    return Basis.threeLengths(basisLength);
  }

  Planted target(long seed) {
    return addition ? Planted.addition() : Planted.random(states, inputSize, outputSize, seed);
  }
}
