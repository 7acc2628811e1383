package hankelite.internal.symbols.model;

import hankelite.internal.exec.Hashing;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Distinct strings and how often each occurred: all that a fit needs to know. Symbols are sorted by
 * name and strings by symbol, so the same data gives the same value however it was batched.
 */
public final class StringCounts implements Serializable {
  private static final long serialVersionUID = 1;

  public static final StringCounts EMPTY = new Builder().build();

  /** Follows the events of a case that is still open. Stored statistics hold it as a symbol. */
  private static final String STILL_OPEN = "\0open";

  /** One sequence in this many is held out. */
  private static final int HELD_OUT_ONE_IN = 10;

  /** What an occurrence is used for. */
  public enum Side {
    TRAINING,
    HELD_OUT,
    /** It had no id, so its side is drawn once all copies of its string are together. */
    UNDECIDED;

    /** Returns the side of the sequence with this id, if it has one. */
    public static Side of(@Nullable String id) {
      if (id == null) {
        return UNDECIDED;
      }
      return Math.floorMod(Hashing.of(id), HELD_OUT_ONE_IN) == 0 ? HELD_OUT : TRAINING;
    }
  }

  /** The occurrences of one string on each side. */
  public record Count(double training, double heldOut, double undecided) {
    public static Count of(Side side) {
      return new Count(
          side == Side.TRAINING ? 1 : 0,
          side == Side.HELD_OUT ? 1 : 0,
          side == Side.UNDECIDED ? 1 : 0);
    }

    public double total() {
      return training + heldOut + undecided;
    }

    Count plus(Count other) {
      return new Count(
          training + other.training, heldOut + other.heldOut, undecided + other.undecided);
    }

    Count times(double factor) {
      return new Count(training * factor, heldOut * factor, undecided * factor);
    }
  }

  private final List<String> symbols;
  private final long[] symbolHashes;
  private final Strings strings;
  private final double[] counts;

  private StringCounts(List<String> symbols, Strings strings, double[] counts) {
    this.symbols = symbols;
    this.symbolHashes = symbols.stream().mapToLong(Hashing::of).toArray();
    this.strings = strings;
    this.counts = counts;
  }

  /** Counts sequences that have no ids. */
  public static StringCounts of(Iterable<? extends List<String>> sequences) {
    var builder = new Builder();
    sequences.forEach(sequence -> builder.add(sequence, Side.UNDECIDED));
    return builder.build();
  }

  public List<String> symbols() {
    return symbols;
  }

  /** Returns the {@link #symbols} that are events. */
  public List<String> events() {
    return symbols.stream().filter(symbol -> !symbol.equals(STILL_OPEN)).toList();
  }

  private boolean isOpen(int string) {
    return strings.length(string) > 0 && symbols.get(strings.last(string)).equals(STILL_OPEN);
  }

  /** Returns how many of the {@link #sequences} are still open. */
  public double open() {
    return IntStream.range(0, strings.size())
        .filter(this::isOpen)
        .mapToDouble(i -> count(i).total())
        .sum();
  }

  public Strings strings() {
    return strings;
  }

  public Count count(int string) {
    return new Count(counts[3 * string], counts[3 * string + 1], counts[3 * string + 2]);
  }

  /** Returns the number of sequences, copies included. */
  public double sequences() {
    return Arrays.stream(counts).sum();
  }

  /** Returns the number of symbols and ends, copies included. */
  public double steps() {
    return IntStream.range(0, strings.size())
        .mapToDouble(i -> count(i).total() * (strings.length(i) + (isOpen(i) ? 0 : 1)))
        .sum();
  }

  /** Returns these counts as if each sequence had occurred {@code factor} times. */
  public StringCounts scaled(double factor) {
    return recount((count, hash) -> count.times(factor));
  }

  /** Returns the counts with a side drawn for each undecided occurrence. */
  public StringCounts decided() {
    return recount(
        (count, hash) -> {
          double held = Thinning.pick(count.undecided, 1.0 / HELD_OUT_ONE_IN, hash);
          return new Count(count.training + count.undecided - held, count.heldOut + held, 0);
        });
  }

  /** Returns the counts with one of some parts held out. Each occurrence lies in one part. */
  public StringCounts holdingOut(int part, int parts) {
    return recount(
        (count, hash) -> {
          double left = count.total();
          double held = 0;
          for (int p = 0; p <= part; p++) {
            left -= held;
            held = Thinning.pick(left, 1.0 / (parts - p), Hashing.combine(hash, -4 - p));
          }
          return new Count(count.total() - held, held, 0);
        });
  }

  /** Returns about the given share of the occurrences, chosen by a hash. */
  public StringCounts thinned(double share) {
    return recount(
        (count, hash) ->
            new Count(
                Thinning.pick(count.training, share, Hashing.combine(hash, -1)),
                Thinning.pick(count.heldOut, share, Hashing.combine(hash, -2)),
                Thinning.pick(count.undecided, share, Hashing.combine(hash, -3))));
  }

  /**
   * Returns the strings cut into undecided pieces of the given mean length. Any place is as likely
   * a cut as another, since a model would spend its states on counting up to a fixed length.
   */
  public StringCounts cut(int meanLength) {
    var builder = new Builder();
    int[] codes = builder.codes(symbols);
    for (int i = 0; i < strings.size(); i++) {
      int[] string = strings.get(i, codes);
      long hash = hash(i);
      for (int from = 0, to = 0; to <= string.length; to++) {
        if (to == string.length || Math.floorMod(Hashing.combine(hash, to), meanLength) == 0) {
          builder.add(Arrays.copyOfRange(string, from, to), new Count(0, 0, count(i).total()));
          from = to;
        }
      }
    }
    return builder.build();
  }

  /**
   * Deals the strings into buckets by their content, and returns the buckets that are not empty.
   */
  public Map<Integer, StringCounts> deal(int buckets) {
    var members = new HashMap<Integer, List<Integer>>();
    for (int i = 0; i < strings.size(); i++) {
      members.computeIfAbsent(Math.floorMod(hash(i), buckets), b -> new ArrayList<>()).add(i);
    }
    var dealt = new HashMap<Integer, StringCounts>();
    members.forEach(
        (bucket, indices) ->
            dealt.put(bucket, select(indices, indices.stream().map(this::count).toList())));
    return dealt;
  }

  /** Returns the strings of positive weight, in an alphabet that has all their symbols. */
  public Corpus corpus(Alphabet alphabet, ToDoubleFunction<Count> weight) {
    return corpus(alphabet, weight, false).withOpen(corpus(alphabet, weight, true));
  }

  private Corpus corpus(Alphabet alphabet, ToDoubleFunction<Count> weight, boolean open) {
    int[] codes = alphabet.encode(symbols);
    int[] kept =
        IntStream.range(0, strings.size())
            .filter(i -> isOpen(i) == open && weight.applyAsDouble(count(i)) > 0)
            .toArray();
    return new Corpus(
        Arrays.stream(kept)
            .mapToObj(i -> Arrays.copyOf(strings.get(i, codes), strings.length(i) - (open ? 1 : 0)))
            .toList(),
        Arrays.stream(kept).mapToDouble(i -> weight.applyAsDouble(count(i))).toArray());
  }

  private long hash(int string) {
    long hash = strings.length(string);
    for (int symbol : strings.get(string)) {
      hash = Hashing.combine(hash, symbolHashes[symbol]);
    }
    return hash;
  }

  private StringCounts recount(BiFunction<Count, Long, Count> rule) {
    var kept = new ArrayList<Integer>();
    var changed = new ArrayList<Count>();
    for (int i = 0; i < strings.size(); i++) {
      Count count = rule.apply(count(i), hash(i));
      if (count.total() > 0) {
        kept.add(i);
        changed.add(count);
      }
    }
    return select(kept, changed);
  }

  private StringCounts select(List<Integer> indices, List<Count> newCounts) {
    return new StringCounts(
        symbols, new Strings(indices.stream().map(strings::get).toList()), pack(newCounts));
  }

  private static double[] pack(List<Count> counts) {
    DoubleStream.Builder packed = DoubleStream.builder();
    counts.forEach(count -> packed.add(count.training).add(count.heldOut).add(count.undecided));
    return packed.build().toArray();
  }

  /** Collects strings in any order, on one thread. */
  public static final class Builder {
    private static final int BYTES_PER_STRING = 150;

    private final Map<String, Integer> codes = new HashMap<>();
    private final Map<IntBuffer, Count> counts = new HashMap<>();
    private long bytes;

    public int symbols() {
      return codes.size();
    }

    /** Returns about how much of the heap the strings take. */
    public long bytes() {
      return bytes;
    }

    /** Returns the numbers that stand for these symbols in {@link #add(int[], Count)}. */
    public int[] codes(List<String> symbols) {
      return symbols.stream().mapToInt(s -> codes.computeIfAbsent(s, n -> codes.size())).toArray();
    }

    /** Returns the string of a case that is still open after these symbols. */
    int[] markedOpen(int[] string) {
      int[] marked = Arrays.copyOf(string, string.length + 1);
      marked[string.length] = codes(List.of(STILL_OPEN))[0];
      return marked;
    }

    public Builder add(List<String> string, Side side) {
      return add(codes(string), Count.of(side));
    }

    /** Adds occurrences of a string, whose array must not change afterwards. */
    public Builder add(int[] string, Count count) {
      int before = counts.size();
      counts.merge(IntBuffer.wrap(string), count, Count::plus);
      bytes += (counts.size() - before) * (BYTES_PER_STRING + (long) Integer.BYTES * string.length);
      return this;
    }

    /** Adds counts, matching symbols by name. Nothing is pruned. */
    public Builder addAll(StringCounts other) {
      int[] recode = codes(other.symbols);
      for (int i = 0; i < other.strings.size(); i++) {
        add(other.strings.get(i, recode), other.count(i));
      }
      return this;
    }

    /** Returns the counts, with only the symbols that occur. */
    public StringCounts build() {
      var used = new boolean[codes.size()];
      for (IntBuffer string : counts.keySet()) {
        for (int symbol : string.array()) {
          used[symbol] = true;
        }
      }
      var sorted =
          codes.entrySet().stream()
              .filter(code -> used[code.getValue()])
              .sorted(Map.Entry.comparingByKey())
              .toList();
      var rank = new int[used.length];
      for (int i = 0; i < sorted.size(); i++) {
        rank[sorted.get(i).getValue()] = i;
      }
      var entries = new ArrayList<Map.Entry<int[], Count>>();
      counts.forEach(
          (string, count) -> {
            var recoded = new int[string.capacity()];
            Arrays.setAll(recoded, t -> rank[string.get(t)]);
            entries.add(Map.entry(recoded, count));
          });
      entries.sort(Comparator.comparing(Map.Entry::getKey, Arrays::compare));
      return new StringCounts(
          sorted.stream().map(Map.Entry::getKey).toList(),
          new Strings(entries.stream().map(Map.Entry::getKey).toList()),
          pack(entries.stream().map(Map.Entry::getValue).toList()));
    }
  }
}
