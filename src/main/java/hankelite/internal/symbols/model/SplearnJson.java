package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.Limits;
import hankelite.internal.store.Json;
import hankelite.internal.store.JsonValue;
import hankelite.model.WeightedAutomaton;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;

/** Automata as scikit-splearn's {@code Automaton.write} saves them in JSON. */
public final class SplearnJson {
  /**
   * What the saved automaton weighs: strings, or all that have them as a prefix, suffix or factor.
   */
  private enum Type {
    CLASSIC,
    PREFIX,
    SUFFIX,
    FACTOR
  }

  private SplearnJson() {}

  /** Returns the automaton that weighs whole strings, over the symbols 0, 1, and so on. */
  public static WeightedAutomaton read(InputStream in, String file) throws IOException {
    JsonValue json = Json.read(in, file).get("automaton");
    int d = json.get("nbL").integer(0, Integer.MAX_VALUE);
    int n = json.get("nbS").integer(1, Integer.MAX_VALUE);
    checkSize(d, n, file);
    double[] initial = values(json.get("initial")).vector(n);
    double[] stop = values(json.get("final")).vector(n);
    List<double[][]> moves =
        values(json.get("transitions")).list(move -> values(move).matrix(n, n));
    json.get("transitions").require(moves.size() == d, "a list of " + d + " matrices");
    Type type = json.optional("type").map(name -> name.as(Type.class)).orElse(Type.CLASSIC);

    // Summing over what follows, or precedes, multiplied by the inverse of I − Σ A^σ.
    Matrix undo = Matrix.identity(n);
    for (double[][] move : moves) {
      undo = undo.plus(-1, Matrix.of(move));
    }
    if (type == Type.PREFIX || type == Type.FACTOR) {
      stop = undo.times(Matrix.columnOf(stop)).data();
    }
    if (type == Type.SUFFIX || type == Type.FACTOR) {
      initial = Matrix.rowOf(initial).times(undo).data();
    }
    json.require(Vectors.allFinite(initial) && Vectors.allFinite(stop), "made of smaller weights");
    return WeightedAutomaton.of(
        numberedSymbols(d), initial, moves.toArray(double[][][]::new), stop);
  }

  /** Unwraps a numpy array; a plain list stands for itself. */
  private static JsonValue values(JsonValue json) {
    return json.optional("numpy.ndarray").map(array -> array.get("values")).orElse(json);
  }

  static List<String> numberedSymbols(int count) {
    return IntStream.range(0, count).mapToObj(String::valueOf).toList();
  }

  static void checkSize(int symbols, int states, String file) {
    try {
      Limits.checkAutomaton(symbols, states);
    } catch (HankeliteException e) {
      throw HankeliteException.badData("%s: %s", file, String.valueOf(e.getMessage()));
    }
  }
}
