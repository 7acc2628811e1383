package hankelite.internal.symbols.model;

import hankelite.internal.quality.Truth;
import hankelite.internal.time.Strays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A block of an event table's rows, in file order, as columns of numbers. */
public final class Events implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> ids;
  private final List<String> symbols;
  private final int[] idOf;
  private final int[] symbolOf;
  private final double[] times;

  /** What rounding to a double left out of each time. It ends at the last that is not 0. */
  private final double[] remainders;

  private final long[] places;
  private final List<Truth> truths;

  /**
   * The events of one id, in order.
   *
   * @param place of its first row in the input
   * @param end the time of its last event
   */
  public record Trace(String id, long place, double end, List<String> symbols, Truth truth)
      implements Serializable {}

  private Events(Builder builder) {
    ids = builder.ids.names();
    symbols = builder.symbols.names();
    idOf = builder.idOf.build().toArray();
    symbolOf = builder.symbolOf.build().toArray();
    times = builder.times.build().toArray();
    remainders = Arrays.copyOf(builder.remainders, builder.inexactRows);
    truths = List.copyOf(builder.truths);
    places = builder.places.build().toArray();
  }

  /** Returns the rows of blocks that come in file order, as one block. */
  public static Events join(Iterator<Events> blocks) {
    var all = new Builder();
    blocks.forEachRemaining(
        block -> {
          for (int row = 0; row < block.times.length; row++) {
            int id = block.idOf[row];
            all.add(
                block.ids.get(id),
                block.symbols.get(block.symbolOf[row]),
                block.times[row],
                block.remainder(row),
                block.places[id],
                block.truths.get(id));
          }
        });
    return all.build();
  }

  /** Returns the time of each row. The array is the block's own. */
  public double[] times() {
    return times;
  }

  /**
   * Returns each id's events by time, without the strays. Ties keep file order, or its reverse if
   * the file has the newest first.
   */
  public Iterator<Trace> traces(Strays strays, boolean newestFirst) {
    var first = new int[ids.size()];
    Arrays.fill(first, -1);
    var next = new int[idOf.length];
    for (int k = 0; k < idOf.length; k++) {
      int row = newestFirst ? k : idOf.length - 1 - k;
      if (!strays.holds(ids.get(idOf[row]), times[row])) {
        next[row] = first[idOf[row]];
        first[idOf[row]] = row;
      }
    }
    return IntStream.range(0, ids.size())
        .filter(id -> first[id] >= 0)
        .mapToObj(id -> trace(id, IntStream.iterate(first[id], row -> row >= 0, row -> next[row])))
        .iterator();
  }

  private double remainder(int row) {
    return row < remainders.length ? remainders[row] : 0;
  }

  private int compare(int a, int b) {
    return (int) Math.signum((times[a] - times[b]) + (remainder(a) - remainder(b)));
  }

  private Trace trace(int id, IntStream rows) {
    List<Integer> sorted = rows.boxed().sorted(this::compare).toList();
    return new Trace(
        ids.get(id),
        places[id],
        times[sorted.get(sorted.size() - 1)],
        sorted.stream().map(row -> symbols.get(symbolOf[row])).toList(),
        truths.get(id));
  }

  /** Collects rows in file order, on one thread, and builds once. */
  public static final class Builder {
    private final Numbering ids = new Numbering();
    private final Numbering symbols = new Numbering();
    private final IntStream.Builder idOf = IntStream.builder();
    private final IntStream.Builder symbolOf = IntStream.builder();
    private final DoubleStream.Builder times = DoubleStream.builder();
    private final LongStream.Builder places = LongStream.builder();
    private final List<Truth> truths = new ArrayList<>();
    private double[] remainders = new double[0];
    private int inexactRows;
    private int rows;

    /** Adds a row, whose {@code place} increases in input order. */
    public void add(
        String id, String symbol, double time, double remainder, long place, Truth truth) {
      int known = ids.size();
      int number = ids.number(id);
      if (number == known) {
        places.add(place);
        truths.add(truth);
      }
      truths.set(number, truths.get(number).and(truth));
      idOf.add(number);
      symbolOf.add(symbols.number(symbol));
      times.add(time);
      rows++;
      if (remainder != 0) {
        remainders = remainders.length < rows ? Arrays.copyOf(remainders, 2 * rows) : remainders;
        remainders[rows - 1] = remainder;
        inexactRows = rows;
      }
    }

    public Events build() {
      return new Events(this);
    }
  }
}
