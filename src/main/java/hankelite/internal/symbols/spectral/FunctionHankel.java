package hankelite.internal.symbols.spectral;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Svd;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import hankelite.model.WeightedAutomaton;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Classical spectral learning from a function on strings. With {@code H[u, v] = f(uv) = P·S} and
 * {@code H^σ[u, v] = f(uσv)}, the automaton is {@code h0 = P[λ, :]}, {@code A^σ = P⁺ H^σ S⁺} and
 * {@code ω = S[:, λ]}.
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
    Svd all = Svd.of(block(List.of()));
    Svd svd = all.leading(Math.max(1, Math.min(maxStates, all.rank(RANK_TOLERANCE))));
    Limits.checkAutomaton(symbols.size(), svd.values().length);
    // P = U diag(s) and S = Vᵀ.
    Matrix left = svd.left().scaleColumns(Vectors.map(svd.values(), s -> s > 0 ? 1 / s : 0));
    return WeightedAutomaton.of(
        symbols,
        svd.left().scaleColumns(svd.values()).row(0),
        symbols.stream()
            .map(symbol -> left.transposeTimes(block(List.of(symbol))).times(svd.right()).toRows())
            .toArray(double[][][]::new),
        svd.right().row(0));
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
