package hankelite.internal.symbols.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.PrefixQuery;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Reach;
import hankelite.internal.symbols.model.Remaining;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.SymbolModel.Next;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table that {@code predict} writes for {@code --next}, {@code --reach} and {@code
 * --remaining}.
 */
record PrefixTables(
    FittedAutomaton model, int next, @Nullable Reach targets, @Nullable Remaining remaining)
    implements Serializable {
  /** A block of sequences can give thousands of rows for each, so rows have blocks of their own. */
  private static final int FULL_ROWS = 1 << 15;

  /** Solves what all prefixes share, and refuses what the model cannot answer. */
  static PrefixTables of(FittedAutomaton model, PrefixQuery asked, @Nullable Remaining remaining) {
    Reach targets =
        asked.reach().isEmpty()
            ? null
            : Reach.of(model, Alphabet.split(asked.reach(), model::knows));
    return new PrefixTables(model, asked.next(), targets, remaining);
  }

  Predictions of(Partitioned<Sequences> prefixes) {
    var columns = new ArrayList<>(List.of(Column.text("id")));
    if (next > 0) {
      columns.addAll(
          List.of(Column.whole("rank"), Column.text("symbol"), Column.number("probability")));
    }
    if (targets != null) {
      columns.add(Column.number(next > 0 || remaining != null ? "reach" : "probability"));
    }
    if (remaining != null) {
      remaining.names().forEach(name -> columns.add(Column.number(name)));
    }
    return new Predictions(
        columns, prefixes.transform((partition, blocks) -> Iterators.flatMap(blocks, this::rows)));
  }

  private Iterator<List<Object[]>> rows(Sequences block) {
    OpenCase runner = model.runner();
    Iterator<Integer> left = IntStream.range(0, block.size()).iterator();
    return Iterators.from(
        () -> {
          var rows = new ArrayList<Object[]>();
          while (left.hasNext() && rows.size() < FULL_ROWS) {
            int i = left.next();
            add(block.id(i), runner.after(block, i), rows);
          }
          return rows.isEmpty() ? null : rows;
        });
  }

  private void add(String id, OpenCase prefix, List<Object[]> rows) {
    var own = new ArrayList<@Nullable Object>();
    if (targets != null) {
      own.add(prefix.reach(targets));
    }
    if (remaining != null) {
      own.addAll(remaining.cells(prefix));
    }
    if (next == 0) {
      rows.add(Stream.concat(Stream.of(id), own.stream()).toArray());
      return;
    }
    List<Next> steps = prefix.next(next);
    for (int i = 0; i < steps.size(); i++) {
      Next step = steps.get(i);
      Object[] cells = {id, i + 1L, step.symbol().orElse(null), step.probability()};
      rows.add(Stream.concat(Arrays.stream(cells), own.stream()).toArray());
    }
  }
}
