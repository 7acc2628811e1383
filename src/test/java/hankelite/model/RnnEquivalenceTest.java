package hankelite.model;

import static hankelite.testing.Automata.ABC;
import static hankelite.testing.Automata.assertSameWeights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import hankelite.internal.linalg.Matrix;
import hankelite.testing.Automata;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Result 1: weighted automata are the linear 2-RNNs on one-hot inputs. */
class RnnEquivalenceTest {
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void everyAutomatonIsALinearRnn(long seed) {
    WeightedAutomaton automaton = Automata.signed(new Random(seed), 4, ABC);
    LinearRnn rnn = automaton.toRnn();
    assertThat(rnn.states()).isEqualTo(4);
    assertComputeTheSame(automaton, rnn);
    assertSameWeights(WeightedAutomaton.fromRnn(rnn, ABC), automaton, 0);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void everyLinearRnnIsAnAutomaton(long seed) {
    LinearRnn rnn = rnn(new Random(seed), 5, 3, 1);
    WeightedAutomaton automaton = WeightedAutomaton.fromRnn(rnn, ABC);
    assertThat(automaton.states()).isEqualTo(5);
    assertComputeTheSame(automaton, rnn);
    assertThat(automaton.toRnn().transitions()).isEqualTo(rnn.transitions());
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#fifty")
  void aLinearVanillaRnnIsASecondOrderOneWithAConstantInput(long seed) {
    var random = new Random(seed);
    var vanilla =
        VanillaRnn.of(
            matrix(random, 1, 3)[0],
            matrix(random, 3, 3),
            matrix(random, 2, 3),
            matrix(random, 3, 4));
    double[][] inputs = matrix(random, 5, 2);
    double[][] extended =
        Arrays.stream(inputs).map(x -> new double[] {x[0], x[1], 1}).toArray(double[][]::new);
    double[][] outputs = vanilla.toLinearRnn().outputs(extended);
    for (int t = 0; t < inputs.length; t++) {
      assertThat(outputs[t]).containsExactly(vanilla.outputs(inputs)[t], within(1e-9));
    }
  }

  @Test
  void activationsApplyToTheStateAndToTheOutput() {
    double[][] inputs = {{2}, {-1}};
    var vanilla =
        VanillaRnn.of(
                new double[] {1},
                new double[][] {{0.5}},
                new double[][] {{3}},
                new double[][] {{2}})
            .withActivations(Activation.TANH, Activation.SIGMOID);
    double state = Math.tanh(0.5 * Math.tanh(6.5) - 3);
    assertThat(vanilla.outputs(inputs)[1][0])
        .isCloseTo(1 / (1 + Math.exp(-2 * state)), within(1e-15));
    assertThatThrownBy(vanilla::toLinearRnn).isInstanceOf(IllegalStateException.class);

    var weights = LinearRnn.of(new double[] {1}, new double[][][] {{{0.5}}}, new double[][] {{2}});
    assertThat(SecondOrderRnn.of(weights, Activation.RELU, Activation.TANH).outputs(inputs))
        .isEqualTo(new double[][] {{Math.tanh(2)}, {0}});
    assertThat(SecondOrderRnn.of(weights, Activation.IDENTITY, Activation.IDENTITY).outputs(inputs))
        .isEqualTo(weights.outputs(inputs));
  }

  @Test
  void aNetworkOfAnotherShapeIsRefused() {
    var random = new Random(0);
    assertThatThrownBy(() -> WeightedAutomaton.fromRnn(rnn(random, 2, 3, 4), ABC))
        .hasMessageContaining("one output");
    assertThatThrownBy(() -> WeightedAutomaton.fromRnn(rnn(random, 2, 4, 1), ABC))
        .hasMessageContaining("one matrix");
  }

  private static void assertComputeTheSame(WeightedAutomaton automaton, LinearRnn rnn) {
    for (List<String> string : Automata.upTo(4, ABC)) {
      double[][] oneHot =
          string.stream().map(s -> Matrix.identity(3).row(ABC.indexOf(s))).toArray(double[][]::new);
      assertThat(rnn.output(oneHot)[0]).isCloseTo(automaton.weight(string), within(1e-10));
    }
  }

  private static LinearRnn rnn(Random random, int n, int d, int p) {
    var transitions = new double[n][][];
    Arrays.setAll(transitions, i -> matrix(random, d, n));
    return LinearRnn.of(matrix(random, 1, n)[0], transitions, matrix(random, n, p));
  }

  private static double[][] matrix(Random random, int rows, int columns) {
    return Matrix.gaussian(rows, columns, random).toRows();
  }
}
