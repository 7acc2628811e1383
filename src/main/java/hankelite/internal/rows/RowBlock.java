package hankelite.internal.rows;

import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.Moment;
import hankelite.internal.time.Stamp;
import hankelite.internal.time.Strays;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a table, by column. A part that the table lacks is an empty array.
 *
 * @param positions where each row stood in the input
 * @param times NaN in the one row of a case that has no events
 * @param remainders what rounding to a double left out of each time; empty if nothing
 * @param numbers {@code [column][row]}, NaN where missing
 * @param levels {@code [category column][row]}, empty text where missing
 * @param cells the input's own cells, carried along for the output
 * @param ordinals each row's place in its record, from 0; empty until the rows are {@link
 *     #numbered}
 * @param firstOwn the rows before this one are context: earlier rows that windows reach back to
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
public record RowBlock(
    long[] positions,
    String[] ids,
    double[] times,
    double[] remainders,
    double[][] numbers,
    String[][] levels,
    Cells cells,
    long[] ordinals,
    int firstOwn)
    implements Serializable {

  /** How many rows a reader puts in one block. */
  public static final int ROWS = 4096;

  static final RowBlock EMPTY =
      new RowBlock(
          new long[0], new String[0], new double[0], new double[0][], new String[0][], Cells.NONE);

  private static final int MEASURED_EVERY = 256;
  private static final int OBJECT_BYTES = 24;

  /** Makes a block whose times are exact. */
  public RowBlock(
      long[] positions,
      String[] ids,
      double[] times,
      double[][] numbers,
      String[][] levels,
      Cells cells) {
    this(positions, ids, times, new double[0], numbers, levels, cells, new long[0], 0);
  }

  /** Returns the same rows, with no remainders if all their times are exact. */
  RowBlock withoutZeroRemainders() {
    return Arrays.stream(remainders).anyMatch(value -> value != 0)
        ? this
        : new RowBlock(positions, ids, times, numbers, levels, cells);
  }

  /** Numbers ordered rows, given how many rows of its record come before the first. */
  public RowBlock numbered(long firstOrdinal, int contextRows) {
    var places = new long[size()];
    for (int row = 0; row < places.length; row++) {
      places[row] = row == 0 ? firstOrdinal : id(row).equals(id(row - 1)) ? places[row - 1] + 1 : 0;
    }
    return new RowBlock(
        positions, ids, times, remainders, numbers, levels, cells, places, contextRows);
  }

  /** Numbers the block that follows these numbered rows, with up to so many of them as context. */
  RowBlock followedBy(RowBlock next, int contextRows) {
    RowBlock tail = tail(contextRows);
    return join(List.of(tail, next)).numbered(tail.ordinals[0], tail.size());
  }

  /** Returns the rows without their context. */
  public RowBlock own() {
    return slice(firstOwn, size());
  }

  /** Returns its own rows in an interval. */
  public RowBlock within(Interval interval) {
    return firstOwn == 0 && interval.equals(Interval.ALL) ? this : within(interval, 0);
  }

  /** Returns its own rows in an interval, and up to so many before the first of each record. */
  RowBlock within(Interval interval, int before) {
    IntStream.Builder kept = IntStream.builder();
    for (int row = firstOwn; row < size(); row++) {
      if (interval.contains(time(row))) {
        int first = row;
        while (first > Math.max(0, row - before)
            && time(first - 1) < interval.from()
            && id(first - 1).equals(id(row))) {
          first--;
        }
        IntStream.rangeClosed(first, row).forEach(kept);
      }
    }
    return select(kept.build().toArray());
  }

  /** Returns a list that makes each row as it is read, and so on the thread that writes it. */
  public List<Object[]> asRows(IntFunction<Object[]> row) {
    return new LazyRows(size(), row);
  }

  public int size() {
    return positions.length;
  }

  /** Returns about how much heap the rows take, judging the texts by those of a few rows. */
  long heapBytes() {
    long texts = 0;
    int measured = 0;
    for (int row = 0; row < size(); row += MEASURED_EVERY, measured++) {
      texts += ids.length == 0 ? 0 : heapBytes(ids[row]);
      for (String[] column : levels) {
        texts += heapBytes(column[row]);
      }
      texts += Stream.of(cells.row(row, 0)).mapToLong(RowBlock::heapBytes).sum();
    }
    long values = (1L + numbers.length) * size() + times.length + remainders.length;
    return Double.BYTES * values + texts * size() / Math.max(1, measured);
  }

  private static long heapBytes(@Nullable Object cell) {
    return cell instanceof String text ? 2 * OBJECT_BYTES + text.length() : OBJECT_BYTES;
  }

  public String id(int row) {
    return ids.length == 0 ? "" : ids[row];
  }

  /** Returns the first row after this one that has another id, or else the size. */
  int endOfId(int row) {
    int end = ids.length == 0 ? size() : row + 1;
    while (end < size() && ids[end].equals(ids[row])) {
      end++;
    }
    return end;
  }

  public boolean timed() {
    return times.length > 0;
  }

  /** Returns a row's time, or 0 without a time column. */
  public double time(int row) {
    return timed() ? times[row] : 0;
  }

  /** Returns a row's time with its remainder. Equal times give equal moments, at 0 and -0 too. */
  public Moment moment(int row) {
    return new Moment(time(row) + 0.0, remainder(row) + 0.0, 0);
  }

  /** Returns the time from a row of {@code other} to a row of this block, however short. */
  public double since(int row, RowBlock other, int otherRow) {
    return (time(row) - other.time(otherRow)) + (remainder(row) - other.remainder(otherRow));
  }

  public double remainder(int row) {
    return remainders.length == 0 ? 0 : remainders[row];
  }

  /** Returns whether any of the last {@code outputs} numeric columns is missing in a row. */
  public boolean lacksOutput(int row, int outputs) {
    for (int c = numbers.length - outputs; c < numbers.length; c++) {
      if (Double.isNaN(numbers[c][row])) {
        return true;
      }
    }
    return false;
  }

  /** Returns the same rows with other numeric columns. */
  public RowBlock withNumbers(double[][] columns) {
    return new RowBlock(
        positions, ids, times, remainders, columns, new String[0][], cells, new long[0], 0);
  }

  /** Returns the rows with other values in their numeric columns, and their levels kept. */
  public RowBlock withOtherNumbers(double[][] columns) {
    return new RowBlock(
        positions, ids, times, remainders, columns, levels, cells, ordinals, firstOwn);
  }

  /** Returns the rows with only some of their cells. */
  public RowBlock withCells(int[] places) {
    return withObjects(ids, levels, cells.columns(places));
  }

  /** Returns the rows, all at the position of the one that came first in the input. */
  RowBlock placedTogether() {
    var places = new long[size()];
    Arrays.fill(places, Arrays.stream(positions).min().orElseThrow());
    return new RowBlock(places, ids, times, remainders, numbers, levels, cells, ordinals, firstOwn);
  }

  RowBlock withObjects(String[] otherIds, String[][] otherLevels, Cells otherCells) {
    return new RowBlock(
        positions,
        otherIds,
        times,
        remainders,
        numbers,
        otherLevels,
        otherCells,
        ordinals,
        firstOwn);
  }

  private Object writeReplace() {
    return ids.length + levels.length == 0 ? this : new PackedRows(this);
  }

  Iterator<Stamp> stamps() {
    return IntStream.range(0, size())
        .filter(row -> !Double.isNaN(time(row)))
        .mapToObj(row -> new Stamp(id(row), time(row), positions[row]))
        .iterator();
  }

  /** Returns the rows that are no strays, which may be none. */
  public RowBlock without(Strays strays) {
    int[] kept =
        IntStream.range(0, size())
            .filter(row -> Double.isNaN(time(row)) || !strays.holds(id(row), time(row)))
            .toArray();
    return kept.length == size() ? this : select(kept);
  }

  /** Returns only what orders the rows. */
  RowBlock keys() {
    return withNumbers(new double[0][]).withObjects(ids, new String[0][], Cells.NONE);
  }

  public RowBlock slice(int from, int to) {
    var someNumbers = new double[numbers.length][];
    Arrays.setAll(someNumbers, c -> slice(numbers[c], from, to));
    var someLevels = new String[levels.length][];
    Arrays.setAll(someLevels, c -> slice(levels[c], from, to));
    return new RowBlock(
        Arrays.copyOfRange(positions, from, to),
        slice(ids, from, to),
        slice(times, from, to),
        slice(remainders, from, to),
        someNumbers,
        someLevels,
        from == 0 && to == size() ? cells : cells.rows(to - from, row -> from + row),
        ordinals.length == 0 ? ordinals : Arrays.copyOfRange(ordinals, from, to),
        0);
  }

  private static double[] slice(double[] values, int from, int to) {
    return values.length == 0 ? values : Arrays.copyOfRange(values, from, to);
  }

  private static <T> T[] slice(T[] values, int from, int to) {
    return values.length == 0 ? values : Arrays.copyOfRange(values, from, to);
  }

  /** Cuts the rows, lazily, into blocks of the usual size. */
  public Stream<RowBlock> blocks() {
    return IntStream.iterate(0, from -> from < size(), from -> from + ROWS)
        .mapToObj(from -> slice(from, Math.min(size(), from + ROWS)));
  }

  /** Returns the last rows, or all if there are fewer. */
  RowBlock tail(int rows) {
    return slice(Math.max(0, size() - rows), size());
  }

  /** Returns some rows, none of them as context. Windows do not cross where ordinals jump. */
  public RowBlock select(int[] rows) {
    return new RowBlock(
        pick(positions, rows),
        pick(ids, rows),
        pick(times, rows),
        pick(remainders, rows),
        Batch.select(numbers, rows),
        Arrays.stream(levels).map(column -> pick(column, rows)).toArray(String[][]::new),
        cells.rows(rows.length, row -> rows[row]),
        pick(ordinals, rows),
        0);
  }

  private static long[] pick(long[] values, int[] rows) {
    return values.length == 0
        ? values
        : Arrays.stream(rows).mapToLong(row -> values[row]).toArray();
  }

  private static double[] pick(double[] values, int[] rows) {
    return values.length == 0 ? values : Batch.select(new double[][] {values}, rows)[0];
  }

  private static <T> T[] pick(T[] values, int[] rows) {
    T[] picked = Arrays.copyOf(values, values.length == 0 ? 0 : rows.length);
    Arrays.setAll(picked, i -> values[rows[i]]);
    return picked;
  }

  /** Joins at least one block of the same table. They have no context. */
  public static RowBlock join(List<RowBlock> blocks) {
    RowBlock first = blocks.get(0);
    if (blocks.size() == 1) {
      return first;
    }
    boolean exact = blocks.stream().allMatch(block -> block.remainders.length == 0);
    var numbers = new double[first.numbers.length][];
    Arrays.setAll(numbers, c -> joined(blocks, block -> block.numbers[c], double[]::new));
    var levels = new String[first.levels.length][];
    Arrays.setAll(levels, c -> joined(blocks, block -> block.levels[c], String[]::new));
    return new RowBlock(
        joined(blocks, RowBlock::positions, long[]::new),
        joined(blocks, RowBlock::ids, String[]::new),
        joined(blocks, RowBlock::times, double[]::new),
        joined(
            blocks,
            block -> Arrays.copyOf(block.remainders, exact ? 0 : block.size()),
            double[]::new),
        numbers,
        levels,
        Cells.of(blocks, blocks.stream().mapToInt(RowBlock::size).sum()),
        joined(blocks, RowBlock::ordinals, long[]::new),
        0);
  }

  private static <A> A joined(
      List<RowBlock> blocks, Function<RowBlock, A> part, IntFunction<A> create) {
    List<A> arrays = blocks.stream().map(part).toList();
    A whole = create.apply(arrays.stream().mapToInt(Array::getLength).sum());
    int at = 0;
    for (A array : arrays) {
      System.arraycopy(array, 0, whole, at, Array.getLength(array));
      at += Array.getLength(array);
    }
    return whole;
  }
}
