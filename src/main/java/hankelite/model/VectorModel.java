package hankelite.model;

/** A model of examples: sequences of vectors that are read from the initial state. */
public interface VectorModel extends FittedModel {
  /** Returns the output after the last of {@code inputs}, shape [steps, d]. */
  double[] predict(double[][] inputs);

  /** Returns the output after each of {@code inputs}, shape [steps, p]. */
  double[][] predictSteps(double[][] inputs);

  /** Returns the model on raw inputs. If it was fitted with a constant, that 1 is input 0. */
  LinearRnn rnn();
}
