package hankelite.internal.rows;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The input's own cells in a block of rows. Each column is packed into an array or two, since an
 * object for each cell would cost the collector and the serializer more than the rest of a job.
 */
public final class Cells implements Serializable {
  private static final long serialVersionUID = 1;

  public static final Cells NONE = new Cells(new Packed[0]);

  /** A class whose values fit in a {@code long}. Times are whole microseconds, as in Spark. */
  private record Code<T>(Class<T> type, ToLongFunction<T> pack, LongFunction<T> unpack) {
    long packed(Object cell) {
      return pack.applyAsLong(type.cast(cell));
    }
  }

  private static final List<Code<?>> CODES =
      List.of(
          new Code<>(Double.class, Double::doubleToRawLongBits, Double::longBitsToDouble),
          new Code<>(Long.class, value -> value, value -> value),
          new Code<>(Integer.class, Integer::longValue, value -> (int) value),
          new Code<>(
              Float.class, Float::floatToRawIntBits, bits -> Float.intBitsToFloat((int) bits)),
          new Code<>(
              Timestamp.class,
              time -> micros(time.toInstant()),
              micros -> Timestamp.from(instant(micros))),
          new Code<>(
              LocalDateTime.class,
              time -> micros(time.toInstant(ZoneOffset.UTC)),
              micros -> LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC)));

  /** One column. */
  private interface Packed extends Serializable {
    @Nullable Object get(int row);
  }

  /** Bytes are serialized as one block, and longs one at a time. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Coded(int code, byte[] values, BitSet nulls) implements Packed {
    private static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static Coded of(int code, @Nullable Object[] cells) {
      var coded = new Coded(code, new byte[Long.BYTES * cells.length], new BitSet());
      for (int row = 0; row < cells.length; row++) {
        Object cell = cells[row];
        if (cell == null) {
          coded.nulls.set(row);
        } else {
          LONGS.set(coded.values, Long.BYTES * row, CODES.get(code).packed(cell));
        }
      }
      return coded;
    }

    @Override
    public @Nullable Object get(int row) {
      return nulls.get(row)
          ? null
          : CODES.get(code).unpack.apply((long) LONGS.get(values, Long.BYTES * row));
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Texts(String joined, int[] ends, BitSet nulls) implements Packed {
    static Texts of(@Nullable Object[] cells) {
      var joined = new StringBuilder();
      var ends = new int[cells.length];
      var nulls = new BitSet();
      for (int row = 0; row < cells.length; row++) {
        if (cells[row] instanceof String text) {
          joined.append(text);
        } else {
          nulls.set(row);
        }
        ends[row] = joined.length();
      }
      return new Texts(joined.toString(), ends, nulls);
    }

    @Override
    public @Nullable String get(int row) {
      return nulls.get(row) ? null : joined.substring(row == 0 ? 0 : ends[row - 1], ends[row]);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Others(@Nullable Object[] cells) implements Packed {
    @Override
    public @Nullable Object get(int row) {
      return cells[row];
    }
  }

  /** Gives the cells that are to be packed. */
  @FunctionalInterface
  public interface Source {
    @Nullable Object get(int row, int column);
  }

  private final Packed[] columns;

  private Cells(Packed[] columns) {
    this.columns = columns;
  }

  public static Cells of(int rows, int width, Source source) {
    var columns = new Packed[width];
    for (int c = 0; c < width; c++) {
      @Nullable Object[] cells = new Object[rows];
      for (int row = 0; row < rows; row++) {
        cells[row] = source.get(row, c);
      }
      columns[c] = pack(cells);
    }
    return width == 0 ? NONE : new Cells(columns);
  }

  /** Joins those of some blocks of one table. */
  static Cells of(List<RowBlock> blocks, int rows) {
    var columns = new Packed[blocks.get(0).cells().width()];
    for (int c = 0; c < columns.length; c++) {
      @Nullable Object[] cells = new Object[rows];
      int at = 0;
      for (RowBlock block : blocks) {
        for (int row = 0; row < block.size(); row++) {
          cells[at++] = block.cells().columns[c].get(row);
        }
      }
      columns[c] = pack(cells);
    }
    return new Cells(columns);
  }

  private static Packed pack(@Nullable Object[] cells) {
    if (allAre(String.class, cells)) {
      return Texts.of(cells);
    }
    for (int k = 0; k < CODES.size(); k++) {
      if (allAre(CODES.get(k).type, cells)) {
        return Coded.of(k, cells);
      }
    }
    return new Others(cells);
  }

  private static boolean allAre(Class<?> type, @Nullable Object[] cells) {
    for (Object cell : cells) {
      if (cell != null && !type.isInstance(cell)) {
        return false;
      }
    }
    return true;
  }

  private static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getLong(ChronoField.MICRO_OF_SECOND);
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  public int width() {
    return columns.length;
  }

  public @Nullable Object get(int row, int column) {
    return columns[column].get(row);
  }

  /** Returns a cell of a column that was read as text. */
  public String text(int row, int column) {
    return Objects.toString(get(row, column), "");
  }

  /** Returns a row's cells, with room for so many more. */
  public Object[] row(int row, int more) {
    var cells = new Object[columns.length + more];
    for (int c = 0; c < columns.length; c++) {
      cells[c] = columns[c].get(row);
    }
    return cells;
  }

  Cells columns(int[] places) {
    return new Cells(
        Arrays.stream(places).mapToObj(place -> columns[place]).toArray(Packed[]::new));
  }

  /** Returns so many rows, each of which is the one that a function names. */
  Cells rows(int count, IntUnaryOperator from) {
    return of(count, columns.length, (row, column) -> get(from.applyAsInt(row), column));
  }
}
