package hankelite.internal.symbols.model;

import hankelite.internal.linalg.GeometricSeries;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The part of a model that is worth drawing. A small automaton is shown whole. Of a large one, the
 * states and moves that carry most of the weight are shown, and the caption says so.
 *
 * @param states the busiest first; none if no drawing would be true, as the caption then says
 */
public record Drawing(List<State> states, List<Edge> edges, String caption) {
  private static final int MAX_STATES = 16;
  private static final int MAX_MOVES = 48;

  /**
   * A state or move with less than this share of the heaviest one's flow is left out of a large
   * drawing.
   */
  private static final double LEAST_FLOW = 0.002;

  private static final int MAX_LABEL_LENGTH = 60;

  /**
   * A state, with its initial and final weights.
   *
   * @param starts whether enough sequences start here to mark it, and likewise {@code stops}
   * @param hiddenIn the share of its arrivals by moves that are left out; 0 if not worth a mark
   * @param hiddenOut the same of its departures
   */
  public record State(
      int number,
      double initial,
      double stop,
      boolean starts,
      boolean stops,
      double hiddenIn,
      double hiddenOut) {}

  /** The moves from one state to another, the heaviest first. */
  public record Edge(int from, int to, List<Move> moves) {}

  /**
   * One weight of A^σ.
   *
   * @param flow the size of the total weight of the paths through it: for a probabilistic
   *     automaton, how often a string takes it
   */
  public record Move(int from, int to, String symbol, double weight, double flow) {}

  /**
   * Draws a model. Of a mixture it draws one automaton: one with no negative weight, if such have
   * half the mixture. Where weights cancel, no part is like the whole, so it draws all or nothing.
   */
  public static Drawing of(FittedAutomaton model) {
    List<Component> plain =
        model.components().stream().filter(each -> isNonNegative(each.predictor())).toList();
    Component main =
        Collections.max(
            plain.stream().mapToDouble(Component::share).sum() >= 0.5 ? plain : model.components(),
            Comparator.comparing(Component::share));
    Predictor automaton = main.predictor();
    int n = automaton.states();
    double[] visits = visits(automaton);
    double[] mass = automaton.mass();
    long nonZero = weights(automaton).filter(weight -> weight != 0).count();
    boolean whole = n <= MAX_STATES && nonZero <= MAX_MOVES;
    if (!whole && !isNonNegative(automaton)) {
      return new Drawing(
          List.of(),
          List.of(),
          String.format(
              Locale.ROOT,
              "Not drawn. Some of this automaton's weights are negative, so its %d states and %,d"
                  + " moves cancel one another, and any few of them would mislead. predict --next"
                  + " shows what it expects after a sequence.",
              n,
              nonZero));
    }
    var traffic = new double[n];
    Arrays.setAll(traffic, i -> Math.abs(visits[i] * mass[i]));
    double idle = whole ? 0 : LEAST_FLOW * Arrays.stream(traffic).max().orElseThrow();
    List<Integer> kept =
        IntStream.range(0, n)
            .boxed()
            .filter(i -> !(traffic[i] < idle))
            .sorted(Comparator.comparingDouble(i -> -traffic[i]))
            .limit(MAX_STATES)
            .toList();
    var moves = new ArrayList<Move>();
    for (int a = 0; a < automaton.symbols(); a++) {
      double[][] weights = automaton.moves()[a];
      for (int i : kept) {
        for (int j : kept) {
          if (weights[i][j] != 0) {
            moves.add(
                new Move(
                    i,
                    j,
                    model.alphabet().names().get(a),
                    weights[i][j],
                    Math.abs(visits[i] * weights[i][j] * mass[j])));
          }
        }
      }
    }
    moves.sort(Comparator.comparingDouble(move -> -move.flow));
    List<Move> shown = whole ? moves : heaviest(moves, kept, traffic);
    String caption =
        whole
            ? "The whole automaton."
            : String.format(
                Locale.ROOT,
                "The busiest %d of %d states and %d of %,d moves.",
                kept.size(),
                n,
                shown.size(),
                nonZero);
    if (model.components().size() > 1) {
      caption +=
          String.format(
              Locale.ROOT,
              " It is one of %d in a mixture, with %.0f%% of the weight.",
              model.components().size(),
              100 * main.share());
    }
    var ends = new BoundaryMarks(automaton, visits, kept, shown);
    return new Drawing(ends.states(), edges(shown), caption);
  }

  private static boolean isNonNegative(Predictor automaton) {
    return DoubleStream.concat(weights(automaton), Arrays.stream(automaton.initial()))
        .allMatch(weight -> weight >= 0);
  }

  private static DoubleStream weights(Predictor automaton) {
    return Arrays.stream(automaton.moves()).flatMap(Arrays::stream).flatMapToDouble(Arrays::stream);
  }

  /** Returns the total weight of the prefixes that end in each state, or ones if that diverges. */
  private static double[] visits(Predictor automaton) {
    var step = new Matrix(automaton.states(), automaton.states());
    for (double[][] move : automaton.moves()) {
      step = step.plus(1, Matrix.of(move));
    }
    return GeometricSeries.sum(step.transpose(), automaton.initial())
        .orElse(Vectors.filled(automaton.states(), 1));
  }

  /** Keeps each state's main way in and out, so that none hangs loose, and then the heaviest. */
  private static List<Move> heaviest(List<Move> sorted, List<Integer> states, double[] traffic) {
    var chosen = new HashSet<Move>();
    for (int state : states) {
      sorted.stream()
          .filter(m -> m.to == state && m.from != state && m.flow >= LEAST_FLOW * traffic[state])
          .findFirst()
          .ifPresent(chosen::add);
      sorted.stream()
          .filter(m -> m.from == state && m.to != state && m.flow >= LEAST_FLOW * traffic[state])
          .findFirst()
          .ifPresent(chosen::add);
    }
    for (Move move : sorted) {
      if (chosen.size() < MAX_MOVES && move.flow >= LEAST_FLOW * sorted.get(0).flow) {
        chosen.add(move);
      }
    }
    return sorted.stream().filter(chosen::contains).toList();
  }

  private static List<Edge> edges(List<Move> moves) {
    var byEnds = new LinkedHashMap<List<Integer>, List<Move>>();
    moves.forEach(
        move ->
            byEnds
                .computeIfAbsent(List.of(move.from, move.to), ends -> new ArrayList<>())
                .add(move));
    return byEnds.values().stream()
        .map(group -> new Edge(group.get(0).from, group.get(0).to, List.copyOf(group)))
        .toList();
  }

  /** Returns the drawing in Graphviz's language. */
  public String dot() {
    var dot = new StringBuilder("digraph automaton {\n  rankdir=LR;\n");
    dot.append("  label=\"")
        .append(caption)
        .append("\";\n  node [shape=ellipse];\n  edge [fontsize=10];\n");
    for (State state : states) {
      dot.append("  q")
          .append(state.number)
          .append(" [label=\"")
          .append(state.number)
          .append(state.starts ? "\\nstart " + number(state.initial) : "")
          .append(state.stops ? "\\nstop " + number(state.stop) : "")
          .append(state.hiddenIn > 0 ? "\\n" + percent(state.hiddenIn) + " in, not drawn" : "")
          .append(state.hiddenOut > 0 ? "\\n" + percent(state.hiddenOut) + " out, not drawn" : "")
          .append(state.starts ? "\", style=bold" : "\"")
          .append(state.stops ? ", peripheries=2];\n" : "];\n");
    }
    for (Edge edge : edges) {
      dot.append("  q")
          .append(edge.from)
          .append(" -> q")
          .append(edge.to)
          .append(" [label=\"")
          .append(
              edge.moves.stream()
                  .map(move -> escaped(move.symbol) + " : " + number(move.weight))
                  .collect(Collectors.joining("\\n")))
          .append("\"];\n");
    }
    return dot.append("}\n").toString();
  }

  /** Formats a share that is above 0. */
  public static String percent(double share) {
    return share < 0.005 ? "<1%" : Math.round(100 * share) + "%";
  }

  private static String number(double weight) {
    return String.format(Locale.ROOT, "%.3g", weight);
  }

  /** Graphviz obeys backslashes and HTML entities even inside quotes. */
  private static String escaped(String symbol) {
    String shown =
        symbol.codePointCount(0, symbol.length()) > MAX_LABEL_LENGTH
            ? symbol.substring(0, symbol.offsetByCodePoints(0, MAX_LABEL_LENGTH)) + "…"
            : symbol;
    return shown
        .replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;")
        .replaceAll("\\p{Cc}", " ");
  }
}
