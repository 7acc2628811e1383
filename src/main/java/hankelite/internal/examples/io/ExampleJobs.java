package hankelite.internal.examples.io;

import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.examples.model.ExampleErrors;
import hankelite.internal.examples.model.FittedVectors;
import hankelite.internal.examples.model.UnfamiliarSteps;
import hankelite.internal.examples.model.VectorRunner;
import hankelite.internal.exec.Iterators;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Measurement;
import hankelite.internal.report.PredictionSection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The work of a model of examples on a table. */
public record ExampleJobs(UnfamiliarSteps steps, Table table, Request request) implements Jobs {
  private static final int BLOCK = 2048;

  public static ExampleJobs open(FittedVectors model, Request request) {
    ExampleColumns own = model.columns();
    var named =
        new ExampleColumns(
            own.inputs(),
            own.outputs(),
            request.keys().idOr(own.id()),
            request.keys().timeOr(own.time()),
            own.levels());
    Table table = request.table(model.reading(), ExampleInput.names(named));
    return new ExampleJobs(
        UnfamiliarSteps.of(model.withColumns(named), table.engine()), table, request);
  }

  /** Writes one row for each sequence, or for each step. */
  @Override
  public List<String> predict(Consumer<Predictions> write) {
    UnfamiliarSteps watcher = steps;
    var input = new ExampleInput(table, steps.model().columns());
    boolean withIds = input.hasIds();
    boolean perStep = request.perStep();
    var columns = new ArrayList<Column>();
    if (withIds) {
      columns.add(Column.text("id"));
    }
    if (perStep) {
      columns.add(Column.whole("position"));
    }
    columns.add(Column.numbers("prediction"));
    Predictions predictions =
        new Predictions(
            columns,
            input.unlabeled(
                (read, describe) -> {
                  Iterator<Sequence> sequences = watcher.watch(read);
                  var runner = new VectorRunner(watcher.model());
                  return Iterators.from(
                      () -> nextRows(runner, sequences, describe, withIds, perStep));
                }));
    write.accept(IdCells.of(table, steps.model().columns().id()).spread(predictions));
    steps.warnings().forEach(request.session().progress()::warn);
    return List.of();
  }

  private static @Nullable List<Object[]> nextRows(
      VectorRunner runner,
      Iterator<Sequence> sequences,
      LongFunction<String> describe,
      boolean withIds,
      boolean perStep) {
    var rows = new ArrayList<Object[]>();
    while (rows.size() < BLOCK && sequences.hasNext()) {
      Sequence sequence = sequences.next();
      double[][] outputs =
          perStep
              ? runner.steps(sequence, describe)
              : new double[][] {runner.last(sequence, describe)};
      for (int t = 0; t < outputs.length; t++) {
        double[] known = outputs[t].length == 0 ? null : outputs[t];
        Object[] cells =
            perStep ? new Object[] {sequence.id, t + 1L, known} : new Object[] {sequence.id, known};
        rows.add(withIds ? cells : Arrays.copyOfRange(cells, 1, cells.length));
      }
    }
    return rows.isEmpty() ? null : rows;
  }

  @Override
  public Evaluation evaluate() {
    return score(false).evaluate(steps.model());
  }

  @Override
  public Measurement measure() {
    ExampleErrors errors = score(true);
    List<String> outputs = ExampleErrors.outputNames(steps.model());
    return new Measurement(
        errors.evaluate(steps.model()),
        PredictionSection.of(errors.points(), outputs, null),
        steps.warnings());
  }

  private ExampleErrors score(boolean sampled) {
    UnfamiliarSteps watcher = steps;
    FittedVectors model = steps.model();
    var total = new ExampleErrors(model.mean().length);
    new ExampleInput(table, model.columns())
        .<ExampleErrors>labeled(
            request.period().interval(model.columns().time(), table.reading()),
            (sequences, describe) ->
                Iterators.of(ExampleErrors.of(model, watcher.watch(sequences), describe, sampled)))
        .gather("evaluating", total::addAll);
    steps.warnings().forEach(request.session().progress()::warn);
    return total;
  }
}
