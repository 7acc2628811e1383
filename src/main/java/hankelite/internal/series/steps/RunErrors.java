package hankelite.internal.series.steps;

import java.util.List;
import java.util.stream.IntStream;

/** The mean squared errors of a model of any family in free runs; infinite if one diverges. */
public final class RunErrors {
  private RunErrors() {}

  /** Starts a run before each span. */
  public static double inSpans(Dynamics model, EncodedRows rows, List<RunRange> spans) {
    int start = model.startRows(rows.code());
    return along(
        model, rows.select(spans.stream().flatMapToInt(span -> span.rows(start)).toArray()));
  }

  /** Runs along each unbroken stretch from its start. */
  public static double along(Dynamics model, EncodedRows rows) {
    Run run = model.runner(Runner.Mode.SIMULATE).next(rows);
    return run.diverged() >= 0
        ? Double.POSITIVE_INFINITY
        : meanSquare(rows, IntStream.range(0, rows.size()).filter(run::predicts), run.values());
  }

  /** Returns the error of the training mean in the spans' free rows. */
  public static double ofTheMean(EncodedRows rows, List<RunRange> spans) {
    return meanSquare(
        rows,
        spans.stream().flatMapToInt(span -> span.rows(0)),
        new double[rows.code().outputSize()][rows.size()]);
  }

  /** Returns the error of some predictions, {@code [output][row]}, in the rows that are scored. */
  public static double meanSquare(EncodedRows rows, IntStream scored, double[][] predicted) {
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
