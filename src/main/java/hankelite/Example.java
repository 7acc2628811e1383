package hankelite;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sequence of input vectors, read from the initial state, and what it should put out. */
public final class Example implements Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable String id;
  private final double[][] inputs;
  private final double[][] outputs;

  private Example(@Nullable String id, double[][] inputs, double[][] outputs) {
    this.id = id;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Returns an example with inputs of shape [steps, d] and one output, after the last step. */
  public static Example of(double[][] inputs, double... output) {
    return new Example(null, copy(inputs), new double[][] {output.clone()});
  }

  /** Returns an example with an output after every step, shape [steps, p]. */
  public static Example perStep(double[][] inputs, double[][] outputs) {
    if (inputs.length != outputs.length) {
      throw HankeliteException.badData(
          "An example has %d steps but %d outputs. Give one output for each step.",
          inputs.length, outputs.length);
    }
    return new Example(null, copy(inputs), copy(outputs));
  }

  /** Returns this example with an id. Examples that share an id are held out together. */
  public Example withId(String id) {
    return new Example(id, inputs, outputs);
  }

  public Optional<String> id() {
    return Optional.ofNullable(id);
  }

  /** Returns a copy of the inputs, one row a step. */
  public double[][] inputs() {
    return copy(inputs);
  }

  /** Returns a copy of the outputs: one row, or one a step. The last row follows the last step. */
  public double[][] outputs() {
    return copy(outputs);
  }

  private static double[][] copy(double[][] rows) {
    return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
  }
}
