package hankelite.internal.symbols.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Strings of symbol indices, packed into two arrays so that a block serializes quickly. */
public final class Strings implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] symbols;
  private final int[] starts;

  public Strings(List<int[]> strings) {
    starts = new int[strings.size() + 1];
    for (int i = 0; i < strings.size(); i++) {
      starts[i + 1] = Math.addExact(starts[i], strings.get(i).length);
    }
    symbols = new int[starts[strings.size()]];
    for (int i = 0; i < strings.size(); i++) {
      System.arraycopy(strings.get(i), 0, symbols, starts[i], length(i));
    }
  }

  public int size() {
    return starts.length - 1;
  }

  public int length(int string) {
    return starts[string + 1] - starts[string];
  }

  int last(int string) {
    return symbols[starts[string + 1] - 1];
  }

  /** Returns how many steps the strings have: one for each symbol, and one for each end. */
  public long steps() {
    return (long) symbols.length + size();
  }

  /** Returns a copy of one string. */
  public int[] get(int string) {
    return Arrays.copyOfRange(symbols, starts[string], starts[string + 1]);
  }

  /** Returns a copy of one string with each symbol s replaced by {@code codes[s]}. */
  public int[] get(int string, int[] codes) {
    int[] recoded = get(string);
    for (int t = 0; t < recoded.length; t++) {
      recoded[t] = codes[recoded[t]];
    }
    return recoded;
  }
}
