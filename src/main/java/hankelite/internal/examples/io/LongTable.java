package hankelite.internal.examples.io;

import hankelite.HankeliteException;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.TimeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Makes one sequence of each id's rows in a long table. */
final class LongTable {
  private final int inputSize;

  /** Where each numeric input stands in a step. */
  private final int[] numbers;

  private final List<OneHot> texts = new ArrayList<>();
  private final Interval interval;
  private final Sequence sequence = new Sequence();

  private LongTable(ExampleColumns roles, SeriesColumns columns, Interval interval) {
    List<String> values = roles.sourceOfValues();
    int outputSize = columns.outputs().size();

    inputSize = values.size();
    numbers =
        IntStream.range(0, inputSize)
            .filter(value -> !roles.levels().containsKey(values.get(value)))
            .toArray();
    columns.categories().forEach(name -> texts.add(new OneHot(roles, name)));
    this.interval = interval;
    sequence.inputSize = inputSize;
    sequence.outputSize = outputSize;
  }

  /** Reads sequences. Without outputs they are for predictions, and come in the input's order. */
  static <R> Partitioned<R> read(
      Table table,
      ExampleColumns roles,
      List<String> outputs,
      Interval interval,
      ExampleInput.Reader<R> reader) {
    var columns =
        new SeriesColumns(
            outputs,
            roles.inputs(),
            List.of(),
            roles.id(),
            roles.time(),
            List.copyOf(roles.levels().keySet()),
            1,
            Map.of(),
            List.of(),
            RowInput.clock(table, roles.id(), roles.time()));
    Records records =
        Records.of(RowInput.steps(table, columns), columns, 1)
            .withoutStrays(TimeUse.ORDER, table::describe, table.engine().progress()::warn);
    return (outputs.isEmpty()
            ? records.wholeIdsAsFirstSeen(LongTable::requireRoom)
            : records.wholeIds(LongTable::requireRoom))
        .transform(
            (partition, ids) -> {
              var maker = new LongTable(roles, columns, interval);
              return reader.read(Iterators.map(ids, maker::sequence), position -> maker.name());
            });
  }

  private static void requireRoom(String id, long steps) {
    if (steps > Limits.MAX_SEQUENCE_LENGTH) {
      throw HankeliteException.badData(
          "The example '%s' has more than %d steps, the limit. Use fit series for one long record.",
          id, Limits.MAX_SEQUENCE_LENGTH);
    }
  }

  private String name() {
    return "The example '" + Objects.toString(sequence.id, "") + "'";
  }

  /** Returns the one sequence of this object, which now holds these rows. */
  private Sequence sequence(RowBlock rows) {
    sequence.id = rows.id(0);
    sequence.unseen = null;
    sequence.position = rows.positions()[0];
    sequence.length = rows.size();
    sequence.outputSteps = sequence.outputSize > 0 ? rows.size() : 0;
    if (sequence.inputs.length < rows.size() * inputSize) {
      sequence.inputs = new double[2 * rows.size() * inputSize];
      sequence.outputs = new double[2 * rows.size() * sequence.outputSize];
    }
    for (int step = 0; step < rows.size(); step++) {
      write(rows, step);
    }
    return sequence;
  }

  private void write(RowBlock rows, int step) {
    int p = sequence.outputSize;
    for (int c = 0; c < numbers.length; c++) {
      sequence.inputs[step * inputSize + numbers[c]] = rows.numbers()[c][step];
    }
    for (int c = 0; c < texts.size(); c++) {
      texts.get(c).write(rows.levels()[c][step], sequence, step);
    }
    for (int o = 0; o < p; o++) {
      double value = rows.numbers()[numbers.length + o][step];
      if (Double.isNaN(value) != Double.isNaN(rows.numbers()[numbers.length][step])) {
        throw HankeliteException.badData(
            "%s has only some of its outputs at step %d. Give a row all of them or none.",
            name(), step + 1);
      }
      sequence.outputs[step * p + o] = interval.contains(rows.time(step)) ? value : Double.NaN;
    }
  }
}
