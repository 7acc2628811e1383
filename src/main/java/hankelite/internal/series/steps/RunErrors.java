package hankelite.internal.series.steps;

import java.util.List;
import java.util.stream.IntStream;

/** The mean squared errors of a model of any family in free runs; infinite if one diverges. */
public final class RunErrors {
  private RunErrors() {}

  /** Starts a run before each span. */
  public static double inSpans(Dynamics model, EncodedRows rows, List<RunRange> spans) {
    return along(model, rows.select(spans, model.startRows(rows.code())));
  }

  /** Runs along each unbroken stretch from its start. */
  public static double along(Dynamics model, EncodedRows rows) {
    Run run = model.runner(Runner.Mode.SIMULATE).next(rows);
    return run.diverged() >= 0 ? Double.POSITIVE_INFINITY : of(run, rows);
  }

  /** Returns the error in all the rows that a run predicts. */
  public static double of(Run run, EncodedRows measured) {
    return meanSquare(
        measured, IntStream.range(0, measured.size()).filter(run::predicts), run.values());
  }

  /** Returns the error of the training mean in the spans' free rows. */
  public static double ofTheMean(EncodedRows rows, List<RunRange> spans) {
    return meanSquare(
        rows,
        spans.stream().flatMapToInt(span -> span.rows(0)),
        new double[rows.code().outputSize()][rows.size()]);
  }

  /** Returns the error of some predictions, {@code [output][row]}, in the rows that are scored. */
  private static double meanSquare(EncodedRows rows, IntStream scored, double[][] predicted) {
    return scored
        .boxed()
        .flatMapToDouble(
            row ->
                IntStream.range(0, predicted.length)
                    .mapToDouble(o -> rows.output(o, row) - predicted[o][row]))
        .filter(error -> !Double.isNaN(error))
        .map(error -> error * error)
        .average()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
