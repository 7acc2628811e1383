package hankelite.model;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The sum and the product of two automata, over the symbols of both. */
final class Composition {
  private Composition() {}

  /** Sets the automata side by side, so that each A^σ is block diagonal. */
  static WeightedAutomaton sum(WeightedAutomaton f, WeightedAutomaton g) {
    return compose(
        f, g, f.states() + g.states(), Composition::concatenate, Composition::blockDiagonal);
  }

  /** Runs the automata in step, so that each A^σ is a Kronecker product. */
  static WeightedAutomaton product(WeightedAutomaton f, WeightedAutomaton g) {
    return compose(f, g, f.states() * g.states(), Composition::kronecker, Composition::kronecker);
  }

  private static WeightedAutomaton compose(
      WeightedAutomaton f,
      WeightedAutomaton g,
      int states,
      BinaryOperator<double[]> vectors,
      BinaryOperator<double[][]> matrices) {
    List<String> symbols =
        Stream.concat(f.symbols().stream(), g.symbols().stream()).distinct().toList();
    Limits.checkAutomaton(symbols.size(), states);
    return WeightedAutomaton.of(
        symbols,
        vectors.apply(f.initialWeights(), g.initialWeights()),
        symbols.stream()
            .map(symbol -> matrices.apply(f.transitions(symbol), g.transitions(symbol)))
            .toArray(double[][][]::new),
        vectors.apply(f.finalWeights(), g.finalWeights()));
  }

  private static double[] concatenate(double[] a, double[] b) {
    double[] both = Arrays.copyOf(a, a.length + b.length);
    System.arraycopy(b, 0, both, a.length, b.length);
    return both;
  }

  private static double[][] blockDiagonal(double[][] a, double[][] b) {
    return Stream.concat(
            Arrays.stream(a).map(row -> concatenate(row, new double[b.length])),
            Arrays.stream(b).map(row -> concatenate(new double[a.length], row)))
        .toArray(double[][]::new);
  }

  private static double[] kronecker(double[] a, double[] b) {
    return Arrays.stream(a).flatMap(x -> Arrays.stream(Vectors.scaled(b, x))).toArray();
  }

  private static double[][] kronecker(double[][] a, double[][] b) {
    var product = new double[a.length * b.length][];
    Arrays.setAll(product, i -> kronecker(a[i / b.length], b[i % b.length]));
    return product;
  }
}
