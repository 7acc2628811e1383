package hankelite.internal.examples.model;

import hankelite.Example;
import hankelite.FitReport;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.quality.Ranges;
import hankelite.internal.schema.ReadOptions;
import hankelite.model.LinearRnn;
import hankelite.model.VectorModel;
import java.util.List;

/**
 * A model of examples.
 *
 * @param weights reads encoded inputs, and gives outputs in their own units
 * @param lengths the only lengths at which it holds; empty if it holds at all
 * @param mean the mean training output, which is the baseline
 * @param ranges those of a step's values in training
 */
@SuppressWarnings("ArrayRecordComponent") // Models are compared by what they compute.
public record FittedVectors(
    Rnn weights,
    Encoding encoding,
    List<Integer> lengths,
    double[] mean,
    Ranges ranges,
    ExampleColumns columns,
    ReadOptions reading,
    FitReport report)
    implements VectorModel {

  public static final String KIND = "examples";

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int states() {
    return weights.states();
  }

  @Override
  public LinearRnn rnn() {
    Encoding raw = Encoding.identity(encoding.constant(), encoding.rawSize());
    return weights.readingThrough(raw.conversionTo(encoding)).toLinearRnn();
  }

  /** Returns the same model, for a long table whose id and time columns are others. */
  public FittedVectors withColumns(ExampleColumns others) {
    return new FittedVectors(weights, encoding, lengths, mean, ranges, others, reading, report);
  }

  @Override
  public double[] predict(double[][] inputs) {
    var runner = new VectorRunner(this);
    return runner.last(Sequence.of(Example.of(inputs, mean), 0), position -> "The sequence");
  }

  @Override
  public double[][] predictSteps(double[][] inputs) {
    var runner = new VectorRunner(this);
    return runner.steps(Sequence.of(Example.of(inputs, mean), 0), position -> "The sequence");
  }
}
