package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.schema.Formulas;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The d symbols of a model, numbered from 0. The number d stands for the end of a string, or its
 * start when looking back, and d + 1 for any other symbol.
 */
public final class Alphabet implements Serializable {
  private static final long serialVersionUID = 1;

  /** What to tell someone who has passed the limit, after naming the place. */
  public static final String TOO_MANY =
      "there are more distinct symbols than the limit of "
          + Limits.MAX_SYMBOLS
          + ". Symbols should be kinds of event, not ids or free text: choose another column with"
          + " --symbol, or group rare symbols into one.";

  private final List<String> names;
  private final Map<String, Integer> codes = new HashMap<>();

  public Alphabet(List<String> names) {
    this.names = List.copyOf(names);
    names.forEach(name -> codes.put(name, codes.size()));
  }

  /** Refuses too many distinct symbols, found in what {@code source} names. */
  public static void checkSize(int size, String source) {
    if (size > Limits.MAX_SYMBOLS) {
      throw HankeliteException.badData("%s: %s", source, TOO_MANY);
    }
  }

  public List<String> names() {
    return names;
  }

  public int size() {
    return names.size();
  }

  public int[] encode(List<String> string) {
    return string.stream().mapToInt(this::code).toArray();
  }

  public int code(String name) {
    return codes.getOrDefault(Formulas.asKnown(name, codes::containsKey), size() + 1);
  }
}
