package hankelite.model;

import hankelite.internal.linalg.Vectors;

/** A function that a network applies to each entry of its state or output. */
public enum Activation {
  IDENTITY,
  TANH,
  SIGMOID,
  RELU;

  public double apply(double x) {
    return switch (this) {
      case IDENTITY -> x;
      case TANH -> Math.tanh(x);
      case SIGMOID -> 1 / (1 + Math.exp(-x));
      case RELU -> Math.max(0, x);
    };
  }

  double[] applyToEach(double[] values) {
    return Vectors.map(values, this::apply);
  }
}
