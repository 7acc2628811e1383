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
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a long table into sequences, one for each id. */
final class LongTable implements Iterators.Source<Sequence> {
  private final Iterator<RowBlock> blocks;
  private final int inputSize;

  /** Where each numeric input stands in a step. */
  private final int[] numbers;

  private final List<OneHot> texts = new ArrayList<>();
  private final Interval interval;
  private final Sequence sequence = new Sequence();
  private @Nullable RowBlock block;
  private int row;

  private LongTable(
      Iterator<RowBlock> blocks, ExampleColumns roles, SeriesColumns columns, Interval interval) {
    List<String> values = roles.sourceOfValues();
    int outputSize = columns.outputs().size();
    this.blocks = blocks;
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
    return (outputs.isEmpty() ? records.wholeRecordsAsFirstSeen() : records.wholeRecords())
        .transform(
            (partition, blocks) -> {
              var gatherer = new LongTable(blocks, roles, columns, interval);
              return reader.read(Iterators.from(gatherer), position -> gatherer.name());
            });
  }

  private String name() {
    return "The example '" + Objects.toString(sequence.id, "") + "'";
  }

  @Override
  public @Nullable Sequence next() {
    sequence.length = 0;
    while (true) {
      if ((block == null || row == block.size()) && blocks.hasNext()) {
        block = blocks.next();
        row = 0;
      }
      if (block == null
          || row == block.size()
          || (sequence.length > 0 && !block.id(row).equals(sequence.id))) {
        sequence.outputSteps = sequence.outputSize > 0 ? sequence.length : 0;
        return sequence.length > 0 ? sequence : null;
      }
      append(block, row++);
    }
  }

  private void append(RowBlock rows, int at) {
    int step = sequence.length++;
    if (step == 0) {
      sequence.id = rows.id(at);
      sequence.unseen = null;
      sequence.position = rows.positions()[at];
    } else if (step == Limits.MAX_SEQUENCE_LENGTH) {
      throw HankeliteException.badData(
          "%s has more than %d steps, the limit. Use fit series for one long record.",
          name(), step);
    }
    int p = sequence.outputSize;
    if (sequence.inputs.length < sequence.length * inputSize) {
      sequence.inputs = Arrays.copyOf(sequence.inputs, 2 * sequence.length * inputSize);
      sequence.outputs = Arrays.copyOf(sequence.outputs, 2 * sequence.length * p);
    }
    for (int c = 0; c < numbers.length; c++) {
      sequence.inputs[step * inputSize + numbers[c]] = rows.numbers()[c][at];
    }
    for (int c = 0; c < texts.size(); c++) {
      texts.get(c).write(rows.levels()[c][at], sequence, step);
    }
    for (int o = 0; o < p; o++) {
      double value = rows.numbers()[numbers.length + o][at];
      if (Double.isNaN(value) != Double.isNaN(rows.numbers()[numbers.length][at])) {
        throw HankeliteException.badData(
            "%s has only some of its outputs at step %d. Give a row all of them or none.",
            name(), step + 1);
      }
      sequence.outputs[step * p + o] = interval.contains(rows.time(at)) ? value : Double.NaN;
    }
  }
}
