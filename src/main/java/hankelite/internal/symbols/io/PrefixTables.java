package hankelite.internal.symbols.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.PrefixQuery;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Reach;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.SymbolModel.Next;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that {@code predict --next} and {@code --reach} write. */
record PrefixTables(FittedAutomaton model, List<Column> columns, Answer answer) {
  private static final List<Column> NEXT =
      List.of(
          Column.text("id"),
          Column.whole("rank"),
          Column.text("symbol"),
          Column.number("probability"));
  private static final List<Column> REACH =
      List.of(Column.text("id"), Column.number("probability"));

  /** A block of sequences can give thousands of rows for each, so rows have blocks of their own. */
  private static final int FULL_ROWS = 1 << 15;

  /** Adds the rows of one prefix. */
  interface Answer extends Serializable {
    void add(String id, OpenCase prefix, List<Object[]> rows);
  }

  /** Solves what all prefixes share, and refuses what the model cannot answer. */
  static PrefixTables of(FittedAutomaton model, PrefixQuery asked) {
    if (asked instanceof PrefixQuery.Next next) {
      int count = next.count();
      return new PrefixTables(model, NEXT, (id, prefix, rows) -> add(id, prefix.next(count), rows));
    }
    Reach targets =
        Reach.of(
            model,
            ((PrefixQuery.Reach) asked)
                .lists().stream().flatMap(list -> split(model, list)).toList());
    return new PrefixTables(
        model, REACH, (id, prefix, rows) -> rows.add(new Object[] {id, prefix.reach(targets)}));
  }

  /** A name may itself hold a comma, as activities in plain words do. */
  private static Stream<String> split(FittedAutomaton model, String list) {
    return model.knows(list)
        ? Stream.of(list)
        : Arrays.stream(list.split(",")).map(name -> model.knows(name) ? name : name.strip());
  }

  private static void add(String id, List<Next> steps, List<Object[]> rows) {
    for (int i = 0; i < steps.size(); i++) {
      Next step = steps.get(i);
      rows.add(new Object[] {id, i + 1L, step.symbol().orElse(null), step.probability()});
    }
  }

  Predictions of(Partitioned<Sequences> prefixes) {
    FittedAutomaton fitted = model;
    Answer each = answer;
    return new Predictions(
        columns,
        prefixes.transform(
            (partition, blocks) -> Iterators.flatMap(blocks, block -> rows(fitted, each, block))));
  }

  private static Iterator<List<Object[]>> rows(
      FittedAutomaton model, Answer answer, Sequences block) {
    OpenCase runner = model.runner();
    Iterator<Integer> left = IntStream.range(0, block.size()).iterator();
    return Iterators.from(
        () -> {
          var rows = new ArrayList<Object[]>();
          while (left.hasNext() && rows.size() < FULL_ROWS) {
            int i = left.next();
            answer.add(block.id(i), runner.after(block.get(i)), rows);
          }
          return rows.isEmpty() ? null : rows;
        });
  }
}
