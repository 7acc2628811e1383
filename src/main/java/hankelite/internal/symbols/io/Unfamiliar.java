package hankelite.internal.symbols.io;

import static java.util.stream.Collectors.joining;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.SideResults;
import hankelite.internal.io.cells.Names;
import hankelite.internal.symbols.context.Input;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Finds the symbols and values that a model has never seen, and blanks, while another pass runs.
 */
record Unfamiliar(FittedAutomaton model, SideResults<Found> found) {
  private static final int NAMED = 5;
  private static final BinaryOperator<String> FIRST =
      BinaryOperator.minBy(Comparator.naturalOrder());

  /**
   * The first few unknown symbols, and by input how many values were blank and how many unseen,
   * with the first of those in order.
   */
  record Found(
      TreeSet<String> symbols,
      TreeMap<String, Long> blank,
      TreeMap<String, Long> unseen,
      TreeMap<String, String> examples)
      implements Serializable {
    Found() {
      this(new TreeSet<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    }

    void add(Sequences block, FittedAutomaton model) {
      for (String symbol : block.symbols()) {
        if (!model.knows(symbol) && symbols.add(symbol) && symbols.size() > NAMED + 1) {
          symbols.pollLast();
        }
      }
      for (Input input :
          model.context().map(context -> context.coding().inputs()).orElse(List.of())) {
        block.forEachValue(
            input.name(),
            value -> {
              if (value.isEmpty()) {
                blank.merge(input.name(), 1L, Long::sum);
              } else if (!input.knows(Input.level(value))) {
                unseen.merge(input.name(), 1L, Long::sum);
                examples.merge(input.name(), value, FIRST);
              }
            });
      }
    }

    Found plus(Found other) {
      symbols.addAll(other.symbols);
      other.blank.forEach((input, count) -> blank.merge(input, count, Long::sum));
      other.unseen.forEach((input, count) -> unseen.merge(input, count, Long::sum));
      other.examples.forEach((input, value) -> examples.merge(input, value, FIRST));
      return this;
    }
  }

  static Unfamiliar of(FittedAutomaton model, Partitioned<Sequences> sequences) {
    return new Unfamiliar(model, sequences.engine().sideResults());
  }

  Partitioned<Sequences> watch(Partitioned<Sequences> sequences) {
    FittedAutomaton fitted = model;
    SideResults<Found> results = found;
    return sequences.transform(
        (partition, blocks) -> {
          var own = new Found();
          return Iterators.map(
              blocks,
              block -> {
                own.add(block, fitted);
                if (!blocks.hasNext()) {
                  results.put(partition, own);
                }
                return block;
              });
        });
  }

  private Found total() {
    return found.results().stream().reduce(new Found(), Found::plus);
  }

  /**
   * Returns the counts of a model that has inputs, by the names that {@code evaluate} gives them.
   */
  Map<String, Object> figures() {
    var figures = new LinkedHashMap<String, Object>();
    if (!model.columns().options().inputs().isEmpty()) {
      Found total = total();
      figures.put("blank_inputs", total.blank.values().stream().reduce(0L, Long::sum));
      figures.put("unseen_inputs", total.unseen.values().stream().reduce(0L, Long::sum));
    }
    return figures;
  }

  /** Tells what was found, with a sentence on what follows from an unknown symbol. */
  void tell(Progress progress, String consequence) {
    Found total = total();
    if (!total.symbols.isEmpty()) {
      progress.warn(
          "The model has never seen %s%s. %s"
              .formatted(
                  total.symbols.stream().limit(NAMED).map(Names::quote).collect(joining(", ")),
                  total.symbols.size() > NAMED ? " and more" : "",
                  consequence));
    }
    note(progress, "Blank values, which keep the case's latest: ", total.blank, input -> "");
    note(
        progress,
        "Unseen values, which say nothing of a case but that it changed: ",
        total.unseen,
        input -> " such as " + Names.quote(total.examples.getOrDefault(input, "")));
  }

  private static void note(
      Progress progress, String what, Map<String, Long> counts, UnaryOperator<String> detail) {
    if (!counts.isEmpty()) {
      progress.note(
          counts.entrySet().stream()
              .map(
                  input ->
                      String.format(
                          Locale.ROOT,
                          "%,d in %s",
                          input.getValue(),
                          Names.quote(input.getKey()) + detail.apply(input.getKey())))
              .collect(joining(", ", what, ".")));
    }
  }
}
