package hankelite.internal.symbols.model;

import hankelite.internal.exec.Partitioned;
import java.io.Serializable;
import java.util.Arrays;

/**
 * An interpolated Witten–Bell trigram: the baseline, and what an automaton falls back on. After a
 * context seen C times with T distinct outcomes, {@code P(y) = (c(y) + T · P_shorter(y)) / (C +
 * T)}. The shortest context rests on a uniform choice among the d symbols, the end and an unknown
 * symbol, so that none of them is impossible.
 */
public final class Trigram implements Serializable {
  private static final long serialVersionUID = 1;

  private final int symbols;
  private final Order triples;
  private final Order pairs;
  private final double[] unigram;

  /** Makes the model of counts whose keys come from {@link #key}. */
  public Trigram(int symbols, Tally counts) {
    this.symbols = symbols;
    int base = symbols + 2;
    var pairCounts = new Tally();
    var singleCounts = new Tally();
    counts.forEach(
        (key, count) -> {
          pairCounts.add(key % ((long) base * base), count);
          singleCounts.add(key % base, count);
        });
    triples = new Order(counts);
    pairs = new Order(pairCounts);
    unigram = new double[base];
    Arrays.fill(unigram, 1.0 / base);
    new Order(singleCounts).interpolate(0, unigram);
  }

  public static Trigram fit(Partitioned<Corpus> data, int symbols) {
    var fold =
        new TallyFold(counter(symbols, 1), counter(symbols, 0), (long) Math.pow(symbols + 1, 3));
    return new Trigram(symbols, data.fold("counting trigrams", fold));
  }

  /** Returns what counts a string's symbols, and its end once or not at all. */
  private static TallyFold.Counter counter(int symbols, int ends) {
    return (string, weight, into) -> {
      for (int t = 0; t < string.length + ends; t++) {
        int next = t < string.length ? string[t] : symbols;
        into.add(
            key(symbols, at(string, t - 2, symbols), at(string, t - 1, symbols), next), weight);
      }
    };
  }

  /** Returns the key of three symbols in a row. */
  public static long key(int symbols, int first, int second, int third) {
    return ((long) first * (symbols + 2) + second) * (symbols + 2) + third;
  }

  /** Says whether there were no counts, so that every step is equally likely. */
  public boolean isUniform() {
    return triples.keys.length == 0;
  }

  /** Returns a row of three symbols and their count for each trigram that was seen. */
  public double[][] counts() {
    long base = symbols + 2L;
    var rows = new double[triples.keys.length][];
    for (int i = 0; i < rows.length; i++) {
      long context = triples.keys[i] / base;
      long first = context / base;
      rows[i] =
          new double[] {
            (int) first, (int) (context % base), (int) (triples.keys[i] % base), triples.counts[i]
          };
    }
    return rows;
  }

  /** Overwrites {@code into}, shape [d + 2], with the distribution of the step at position t. */
  public void predict(int[] string, int t, double[] into) {
    System.arraycopy(unigram, 0, into, 0, into.length);
    int last = at(string, t - 1, symbols);
    pairs.interpolate(key(symbols, 0, last, 0), into);
    triples.interpolate(key(symbols, at(string, t - 2, symbols), last, 0), into);
  }

  private static int at(int[] string, int t, int start) {
    return t < 0 ? start : string[t];
  }

  /** The counts after contexts of one length, sorted so that those of a context are adjacent. */
  private static final class Order implements Serializable {
    private static final long serialVersionUID = 1;

    private final long[] keys;
    private final double[] counts;

    Order(Tally tally) {
      keys = tally.keys();
      counts = Arrays.stream(keys).mapToDouble(tally::get).toArray();
    }

    /** Turns the shorter context's distribution into that of the context with this first key. */
    void interpolate(long firstKey, double[] distribution) {
      int found = Arrays.binarySearch(keys, firstKey);
      int from = found < 0 ? -found - 1 : found;
      int to = from;
      double total = 0;
      while (to < keys.length && keys[to] < firstKey + distribution.length) {
        total += counts[to++] + 1;
      }
      if (to == from) {
        return;
      }
      double share = (to - from) / total;
      for (int y = 0; y < distribution.length; y++) {
        distribution[y] *= share;
      }
      for (int i = from; i < to; i++) {
        distribution[(int) (keys[i] - firstKey)] += counts[i] / total;
      }
    }
  }
}
