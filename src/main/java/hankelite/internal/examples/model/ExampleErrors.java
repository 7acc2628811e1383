package hankelite.internal.examples.model;

import hankelite.HankeliteException;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import hankelite.internal.report.Points;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The squared errors of a model of examples, against every output that the examples have. */
public final class ExampleErrors implements Serializable {
  private static final long serialVersionUID = 1;

  private final Points points = new Points();
  private long examples;
  private final double[] ofModel;
  private final double[] ofMean;
  private double ofZero;

  /** Starts with no errors, for so many outputs. */
  public ExampleErrors(int p) {
    ofModel = new double[p];
    ofMean = new double[p];
  }

  /** Measures one partition. If {@code sampled}, it also keeps some predictions to draw. */
  public static ExampleErrors of(
      FittedVectors model,
      Iterator<Sequence> sequences,
      LongFunction<String> describe,
      boolean sampled) {
    var runner = new VectorRunner(model);
    int p = model.mean().length;
    var errors = new ExampleErrors(p);
    while (sequences.hasNext()) {
      Sequence sequence = sequences.next();
      if (sequence.outputSteps > 0 && sequence.outputSize != p) {
        throw HankeliteException.badData(
            "%s: each output has %d values, but the model gives %d. Check the model and the file.",
            describe.apply(sequence.position), sequence.outputSize, p);
      }
      if (sequence.outputSteps == 1 && !Double.isNaN(sequence.outputs[0])) {
        errors.add(model, runner.last(sequence, describe), sequence, 0, sampled);
      } else if (sequence.outputSteps > 1) {
        double[][] steps =
            runner.steps(
                sequence, length -> !Double.isNaN(sequence.outputs[(length - 1) * p]), describe);
        for (int t = 0; t < steps.length; t++) {
          errors.add(model, steps[t], sequence, t * p, sampled);
        }
      }
    }
    return errors;
  }

  private void add(
      FittedVectors model, double[] predicted, Sequence sequence, int from, boolean sampled) {
    if (sampled && predicted.length > 0) {
      points.see(
          new Points.Place(sequence.position, "", from / predicted.length, Double.NaN),
          Arrays.copyOfRange(sequence.outputs, from, from + predicted.length),
          predicted);
    }
    examples += predicted.length > 0 ? 1 : 0;
    for (int o = 0; o < predicted.length; o++) {
      double actual = sequence.outputs[from + o];
      ofModel[o] += Math.pow(actual - predicted[o], 2);
      ofMean[o] += Math.pow(actual - model.mean()[o], 2);
      ofZero += actual * actual;
    }
  }

  /** Adds the errors of a later partition. */
  public void addAll(ExampleErrors later) {
    points.merge(later.points);
    examples += later.examples;
    Vectors.addTo(ofModel, 1, later.ofModel);
    Vectors.addTo(ofMean, 1, later.ofMean);
    ofZero += later.ofZero;
  }

  public Points points() {
    return points;
  }

  public Evaluation evaluate(FittedVectors model) {
    if (examples == 0) {
      throw HankeliteException.badData(
          "There is no example with an output to evaluate on. Check the input.");
    }
    double values = (double) examples * model.mean().length;
    double rmse = Math.sqrt(Vectors.sum(ofModel) / values);
    double mean = Math.sqrt(Vectors.sum(ofMean) / values);
    var figures = new LinkedHashMap<String, Object>();
    figures.put("examples", examples);
    figures.put("rmse", rmse);
    figures.put("mean_rmse", mean);
    figures.put("relative_squared_error", Vectors.sum(ofModel) / ofZero);
    List<String> names = outputNames(model);
    var outputs = new LinkedHashMap<String, Gate>();
    for (int o = 0; o < names.size(); o++) {
      double own = Math.sqrt(ofModel[o] / examples);
      outputs.put(
          names.get(o),
          Gate.of(
              "RMSE",
              own,
              Map.of(Baseline.MEAN, Math.sqrt(ofMean[o] / examples)),
              Gate.ROUNDING * Math.sqrt(ofZero / values)));
    }
    return new Evaluation(
        figures, Gate.of("RMSE", rmse, Map.of(Baseline.MEAN, mean), 0), "", outputs);
  }

  /** Returns what a report calls each output. */
  public static List<String> outputNames(FittedVectors model) {
    int p = model.mean().length;
    return model.columns().isLongTable()
        ? model.columns().outputs()
        : IntStream.rangeClosed(1, p).mapToObj(o -> p == 1 ? "y" : "y, output " + o).toList();
  }
}
