package hankelite.internal.examples.io;

import hankelite.HankeliteException;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Batcher;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.ColumnPatterns;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Reads examples from a table: a sequence in each row, or in a long table a step in each row. */
public record ExampleInput(Table table, ExampleColumns columns) {
  private static final String X = ExampleColumns.X;
  private static final String Y = "y";
  private static final String YS = "ys";
  private static final String ID = "id";

  /** Turns one partition's sequences into items. It is handed one instance again and again. */
  @FunctionalInterface
  public interface Reader<R> extends Serializable {
    /** {@code describe} names the current sequence's position, for a refusal. */
    Iterator<R> read(Iterator<Sequence> sequences, LongFunction<String> describe);
  }

  /** Returns the columns that a table must have. */
  public static List<String> names(ExampleColumns columns) {
    return ColumnPatterns.exact(columns.inputs());
  }

  /** Returns roles in which each pattern is replaced by the columns that it matches. */
  public static ExampleColumns resolve(Table table, ExampleColumns asked) {
    var taken = new ArrayList<>(asked.inputs());
    Stream.of(asked.id(), asked.time()).filter(Objects::nonNull).forEach(taken::add);
    List<String> outputs = expand(table, asked.outputs(), taken);
    taken.addAll(outputs);
    return new ExampleColumns(
        expand(table, asked.inputs(), taken), outputs, asked.id(), asked.time());
  }

  private static List<String> expand(Table table, List<String> names, List<String> taken) {
    return ColumnPatterns.exact(names).equals(names)
        ? names
        : ColumnPatterns.expand(table, names, taken);
  }

  public boolean hasIds() {
    return columns.id() != null || (!columns.isLongTable() && table.has(ID));
  }

  /** Returns the examples that end in an interval, in batches. */
  public Partitioned<Batch> batches(Interval interval) {
    return labeled(interval, (sequences, describe) -> Batcher.batches(sequences));
  }

  /** Reads sequences with those of their outputs whose time lies in an interval. */
  public <R> Partitioned<R> labeled(Interval interval, Reader<R> reader) {
    Bounds.check(table, columns.time(), interval);
    return columns.isLongTable()
        ? LongTable.read(table, columns, columns.outputs(), interval, reader)
        : lists(true, interval, reader);
  }

  /** Reads sequences without their outputs, which the table then need not have. */
  public <R> Partitioned<R> unlabeled(Reader<R> reader) {
    return columns.isLongTable()
        ? LongTable.read(table, columns, List.of(), Interval.ALL, reader)
        : lists(false, Interval.ALL, reader);
  }

  private <R> Partitioned<R> lists(boolean labeled, Interval interval, Reader<R> reader) {
    if (!table.has(X) || (labeled && !table.has(Y) && !table.has(YS))) {
      throw HankeliteException.badData(
          "Examples need the column x%s, but the input has %s. For a table with one step a row, fit"
              + " with --id, --inputs and --outputs.",
          labeled ? " and either y or ys" : "", table.columns().stream().limit(20).toList());
    }
    var names = new ArrayList<>(List.of(X));
    var places =
        new Places(
            place(names, Y, labeled && table.has(Y)),
            place(names, YS, labeled && table.has(YS)),
            place(names, Objects.toString(columns.id(), ID), hasIds()),
            place(names, Objects.toString(columns.time()), !interval.equals(Interval.ALL)),
            interval,
            columns);
    return table.read(
        names, (partition, rows) -> reader.read(places.sequences(rows), position -> rows.where()));
  }

  private static int place(List<String> names, String name, boolean wanted) {
    if (wanted) {
      names.add(name);
    }
    return wanted ? names.size() - 1 : -1;
  }

  /** Where each column stands among those read, or −1; x is first. */
  private record Places(int y, int ys, int id, int time, Interval interval, ExampleColumns columns)
      implements Serializable {

    Iterator<Sequence> sequences(Cursor rows) {
      var sequence = new Sequence();
      var inputs = new NumberList();
      var outputs = new NumberList();
      var text = new OneHot(columns, X);
      return Iterators.from(
          () -> {
            while (rows.nextFilled()) {
              if (time < 0 || interval.contains(timeOf(rows))) {
                String name = id < 0 ? "" : rows.text(id);
                sequence.id = name.isEmpty() ? null : name;
                sequence.position = rows.position();
                if (columns.hasText()) {
                  readText(rows, sequence, text);
                } else {
                  readInputs(rows, sequence, inputs);
                }
                if (y >= 0 || ys >= 0) {
                  readOutputs(rows, sequence, outputs);
                }
                return sequence;
              }
            }
            return null;
          });
    }

    private double timeOf(Cursor rows) {
      double value = rows.time(time);
      if (Double.isNaN(value)) {
        throw rows.error(time, "the time is missing. Fill it in or remove the row.");
      }
      return value;
    }

    private static void readText(Cursor rows, Sequence sequence, OneHot text) {
      List<String> steps =
          TextSteps.of(rows, 0)
              .orElseThrow(
                  () ->
                      rows.error(
                          0,
                          "this is not a sequence of texts. Write it like [\"a\", \"b\"] or a b,"
                              + " and an empty one as []."));
      checkLength(rows, steps.size());
      sequence.length = steps.size();
      sequence.inputSize = steps.isEmpty() ? 0 : text.size();
      sequence.inputs = new double[steps.size() * text.size()];
      sequence.unseen = null;
      for (int step = 0; step < steps.size(); step++) {
        text.write(steps.get(step), sequence, step);
      }
    }

    private static void checkLength(Cursor rows, int steps) {
      if (steps > Limits.MAX_SEQUENCE_LENGTH) {
        throw rows.error(
            0,
            steps
                + " steps are past the limit of "
                + Limits.MAX_SEQUENCE_LENGTH
                + ". Use fit series for one long record.");
      }
    }

    private static void readInputs(Cursor rows, Sequence sequence, NumberList inputs) {
      try {
        rows.numbers(0, inputs);
      } catch (HankeliteException e) {
        boolean spaced =
            !rows.text(0).startsWith("[")
                && TextSteps.of(rows, 0).filter(steps -> steps.size() > 1).isPresent();
        throw spaced
            ? rows.error(
                0,
                Names.quote(rows.text(0))
                    + " is not a list of numbers such as [1, 0]. If its steps are symbols, fit with"
                    + " --categories x.")
            : e;
      }
      checkLength(rows, inputs.rows());
      if (inputs.rows() > 0 && inputs.width() == 0) {
        throw rows.error(0, "the steps are empty. Give each step at least one number.");
      }
      sequence.length = inputs.rows();
      sequence.inputSize = inputs.rows() == 0 ? 0 : inputs.width();
      sequence.inputs = inputs.values();
    }

    private void readOutputs(Cursor rows, Sequence sequence, NumberList outputs) {
      boolean perStep = y < 0 || (ys >= 0 && !rows.isMissing(ys));
      int column = perStep ? ys : y;
      rows.numbers(column, outputs);
      if (perStep && outputs.rows() != sequence.length) {
        throw rows.error(
            column,
            "there are "
                + outputs.rows()
                + " outputs for "
                + sequence.length
                + " steps. Give one for each step.");
      }
      if (perStep
          ? outputs.rows() > 0 && outputs.width() == 0
          : outputs.depth() == 2 || outputs.size() == 0) {
        throw rows.error(
            column,
            "an output must be a number or a list of numbers. Outputs for each step go in ys.");
      }
      sequence.outputSteps = perStep ? outputs.rows() : 1;
      sequence.outputSize = perStep ? outputs.width() : outputs.size();
      sequence.outputs = outputs.values();
    }
  }
}
