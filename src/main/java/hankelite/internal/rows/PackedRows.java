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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/* * The serial form of a block. Java takes many times longer to serialize each
 * cell as an object than the rest of a prediction takes, so each column travels as one array.
 */
final class PackedRows implements Serializable {
  private static final long serialVersionUID = 1;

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

  /** The cells of one column that are not null. */
  private interface Cells extends Serializable {
    Object get(int index);
  }

  /** Bytes are serialized as one block, and longs one at a time. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Coded(int code, byte[] values) implements Cells {
    private static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static Coded of(int code, List<Object> cells) {
      Code<?> coding = CODES.get(code);
      var values = new byte[Long.BYTES * cells.size()];
      for (int i = 0; i < cells.size(); i++) {
        LONGS.set(values, Long.BYTES * i, coding.packed(cells.get(i)));
      }
      return new Coded(code, values);
    }

    @Override
    public Object get(int index) {
      return CODES.get(code).unpack.apply((long) LONGS.get(values, Long.BYTES * index));
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Texts(String joined, int[] ends) implements Cells {
    static Texts of(Collection<?> texts) {
      var joined = new StringBuilder();
      int[] ends = texts.stream().mapToInt(text -> joined.append(text).length()).toArray();
      return new Texts(joined.toString(), ends);
    }

    @Override
    public String get(int index) {
      return joined.substring(index == 0 ? 0 : ends[index - 1], ends[index]);
    }
  }

  /** Ids or levels, which repeat: each text once, and its number for each row. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Repeated(Texts distinct, int[] numbers) implements Serializable {
    static Repeated of(String[] column) {
      var numberOf = new LinkedHashMap<String, Integer>();
      var numbers = new int[column.length];
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = numberOf.computeIfAbsent(column[row], text -> numberOf.size());
      }
      return new Repeated(Texts.of(numberOf.keySet()), numbers);
    }

    String[] column() {
      var texts = new String[distinct.ends.length];
      Arrays.setAll(texts, distinct::get);
      var column = new String[numbers.length];
      Arrays.setAll(column, row -> texts[numbers[row]]);
      return column;
    }
  }

  private record Others(List<Object> values) implements Cells {
    @Override
    public Object get(int index) {
      return values.get(index);
    }
  }

  private final RowBlock bare;
  private final Repeated ids;
  private final Repeated[] levels;
  private final BitSet[] nulls;
  private final Cells[] columns;

  PackedRows(RowBlock block) {
    Object[][] rows = block.cells();
    bare = block.withObjects(new String[0], new String[0][], new Object[0][]);
    ids = Repeated.of(block.ids());
    levels = Stream.of(block.levels()).map(Repeated::of).toArray(Repeated[]::new);
    nulls = new BitSet[rows.length == 0 ? 0 : rows[0].length];
    columns = new Cells[nulls.length];
    for (int c = 0; c < columns.length; c++) {
      nulls[c] = new BitSet();
      var present = new ArrayList<Object>(rows.length);
      for (int row = 0; row < rows.length; row++) {
        if (rows[row][c] == null) {
          nulls[c].set(row);
        } else {
          present.add(rows[row][c]);
        }
      }
      columns[c] = pack(present);
    }
  }

  private static Cells pack(List<Object> cells) {
    for (int k = 0; k < CODES.size(); k++) {
      if (allAre(CODES.get(k).type, cells)) {
        return Coded.of(k, cells);
      }
    }
    return allAre(String.class, cells) ? Texts.of(cells) : new Others(cells);
  }

  private static boolean allAre(Class<?> type, List<Object> cells) {
    for (Object cell : cells) {
      if (!type.isInstance(cell)) {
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

  private Object readResolve() {
    // The JVM allocates an array of two dimensions in a slow call.
    var rows = new Object[columns.length == 0 ? 0 : bare.size()][];
    Arrays.setAll(rows, row -> new Object[columns.length]);
    for (int c = 0; c < columns.length; c++) {
      for (int row = 0, index = 0; row < rows.length; row++) {
        if (!nulls[c].get(row)) {
          rows[row][c] = columns[c].get(index++);
        }
      }
    }
    return bare.withObjects(
        ids.column(), Stream.of(levels).map(Repeated::column).toArray(String[][]::new), rows);
  }
}
