package hankelite.internal.symbols.io;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.SideResults;
import hankelite.internal.io.cells.Names;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Names the symbols that a model has never seen. They are found while another pass runs. */
record UnknownSymbols(FittedAutomaton model, SideResults<List<String>> found) {
  private static final int NAMED = 5;

  Partitioned<Sequences> watch(Partitioned<Sequences> sequences) {
    FittedAutomaton fitted = model;
    SideResults<List<String>> results = found;
    return sequences.transform(
        (partition, blocks) -> {
          var first = new TreeSet<String>();
          return Iterators.map(
              blocks,
              block -> {
                for (String symbol : block.symbols()) {
                  if (!fitted.knows(symbol) && first.add(symbol) && first.size() > NAMED + 1) {
                    first.pollLast();
                  }
                }
                results.put(partition, List.copyOf(first));
                return block;
              });
        });
  }

  /** Warns of the symbols, if there were any, and adds a sentence on what follows from them. */
  void tell(Progress progress, String consequence) {
    List<String> names =
        found.results().stream().flatMap(List::stream).distinct().sorted().toList();
    if (!names.isEmpty()) {
      progress.warn(
          "The model has never seen %s%s. %s"
              .formatted(
                  names.stream().limit(NAMED).map(Names::quote).collect(Collectors.joining(", ")),
                  names.size() > NAMED ? " and more" : "",
                  consequence));
    }
  }
}
