package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.synth.PlantedAutomaton;
import hankelite.model.WeightedAutomaton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random automata, and strings to try them on. */
public final class Automata {
  public static final List<String> ABC = List.of("a", "b", "c");

  private Automata() {}

  /** Returns an automaton with weights of both signs, small enough for its series to converge. */
  public static WeightedAutomaton signed(Random random, int n, List<String> symbols) {
    var moves = new double[symbols.size()][][];
    Arrays.setAll(
        moves,
        a -> {
          Matrix move = Matrix.gaussian(n, n, random);
          return move.scaled(0.8 / symbols.size() / move.norm()).toRows();
        });
    return WeightedAutomaton.of(
        symbols, Matrix.gaussian(1, n, random).data(), moves, Matrix.gaussian(1, n, random).data());
  }

  /** Returns a probabilistic automaton whose states differ clearly and stop with the given odds. */
  public static WeightedAutomaton probabilistic(
      Random random, int n, List<String> symbols, double stop) {
    return PlantedAutomaton.of(random, n, symbols, stop);
  }

  /** Returns the automaton with one state, h0 = 1, and symbols a and b. */
  public static WeightedAutomaton oneState(double a, double b, double stop) {
    return WeightedAutomaton.of(
        List.of("a", "b"), new double[] {1}, new double[][][] {{{a}}, {{b}}}, new double[] {stop});
  }

  public static List<List<String>> sample(WeightedAutomaton automaton, int count, long seed) {
    return Stream.generate(automaton.sample(seed)::next).limit(count).toList();
  }

  /** Returns every string up to a length, shortest first. */
  public static List<List<String>> upTo(int length, List<String> symbols) {
    var strings = new ArrayList<List<String>>(List.of(List.of()));
    for (int i = 0; strings.get(i).size() < length; i++) {
      for (String symbol : symbols) {
        strings.add(Stream.concat(strings.get(i).stream(), Stream.of(symbol)).toList());
      }
    }
    return strings;
  }

  public static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" "));
  }

  /** Checks that two automata weigh the short strings alike. */
  public static void assertSameWeights(
      WeightedAutomaton actual, WeightedAutomaton expected, double tolerance) {
    for (List<String> string : upTo(4, expected.symbols())) {
      assertThat(actual.weight(string))
          .as("%s", string)
          .isCloseTo(expected.weight(string), within(tolerance));
    }
  }
}
