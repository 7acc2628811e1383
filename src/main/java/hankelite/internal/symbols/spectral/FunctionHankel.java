package hankelite.internal.symbols.spectral;

import hankelite.HankeliteException;
import hankelite.internal.hankel.spectral.Factorization;
import hankelite.internal.hankel.spectral.HankelBlocks;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.schema.Limits;
import hankelite.model.WeightedAutomaton;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Classical spectral learning from a function on strings (Result 2). The blocks {@code H[u, v] =
 * f(uv)} and {@code H^σ[u, v] = f(uσv)} are read off the function, so no regression is needed.
 */
public final class FunctionHankel {
  private static final double RANK_TOLERANCE = 1e-10;
  private static final long MAX_CELLS = 1 << 24;

  private final ToDoubleFunction<List<String>> function;
  private final List<List<String>> prefixes;
  private final List<List<String>> suffixes;

  /** Sets the basis, to both sides of which the empty string λ is added. */
  public FunctionHankel(
      ToDoubleFunction<List<String>> function,
      List<List<String>> prefixes,
      List<List<String>> suffixes) {
    this.function = function;
    this.prefixes = withEmptyFirst(prefixes);
    this.suffixes = withEmptyFirst(suffixes);
    if ((long) prefixes.size() * suffixes.size() > MAX_CELLS) {
      throw HankeliteException.badData(
          "A Hankel block of %d by %d is past the limit of %d cells. Use a smaller basis.",
          prefixes.size(), suffixes.size(), MAX_CELLS);
    }
  }

  private static List<List<String>> withEmptyFirst(List<List<String>> strings) {
    return Stream.concat(Stream.of(List.<String>of()), strings.stream()).distinct().toList();
  }

  /** Returns the automaton with as many states as H has rank, up to {@code maxStates}. */
  public WeightedAutomaton learn(List<String> symbols, int maxStates) {
    Matrix block = block(List.of());
    int states = Math.max(1, Math.min(maxStates, Svd.of(block).rank(RANK_TOLERANCE)));
    Limits.checkAutomaton(symbols.size(), states);
    var shifted = new Matrix(block.rows(), Math.max(1, symbols.size()) * block.columns());
    for (int s = 0; s < symbols.size(); s++) {
      shifted.set(0, s * block.columns(), block(List.of(symbols.get(s))));
    }
    var blocks =
        new HankelBlocks(
            block, shifted, Matrix.columnOf(block.column(0)), Matrix.rowOf(block.row(0)));
    Rnn model = new Factorization(blocks, states, SvdMethod.LOCAL).model(states);
    var moves = new double[symbols.size()][][];
    Arrays.setAll(
        moves, s -> model.transitions().block(0, states, s * states, (s + 1) * states).toRows());
    return WeightedAutomaton.of(symbols, model.initial().data(), moves, model.output().data());
  }

  private Matrix block(List<String> middle) {
    var block = new Matrix(prefixes.size(), suffixes.size());
    for (int u = 0; u < block.rows(); u++) {
      for (int v = 0; v < block.columns(); v++) {
        List<String> string =
            Stream.of(prefixes.get(u), middle, suffixes.get(v)).flatMap(List::stream).toList();
        block.set(u, v, function.applyAsDouble(string));
        if (!Double.isFinite(block.get(u, v))) {
          throw HankeliteException.badData(
              "The function gives %s for %s. Its values must be finite.", block.get(u, v), string);
        }
      }
    }
    return block;
  }
}
