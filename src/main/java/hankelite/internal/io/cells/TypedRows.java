package hankelite.internal.io.cells;

import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Moment;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Rows in Spark's internal form, read without boxing. */
public abstract class TypedRows implements Rows {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final int[] places;
  private final DataType[] types;
  private final boolean[] lists;
  private final List<Function1<Object, Object>> exporters;
  private final CellSyntax[] spellings;
  private InternalRow row = new GenericInternalRow(0);
  private long position;

  /** Reads the fields at {@code places} of rows that start at {@code firstPosition}. */
  public TypedRows(StructType schema, int[] places, ReadOptions options, long firstPosition) {
    this.places = places;
    this.types =
        Arrays.stream(places).mapToObj(i -> schema.fields()[i].dataType()).toArray(DataType[]::new);
    this.lists = new boolean[places.length];
    for (int c = 0; c < places.length; c++) {
      lists[c] = TypedValues.isList(types[c]);
    }
    this.exporters =
        Arrays.stream(types).map(CatalystTypeConverters::createToScalaConverter).toList();
    CellSyntax usual = CellSyntax.ofTyped(options, false);
    CellSyntax floats = CellSyntax.ofTyped(options, true);
    this.spellings =
        Arrays.stream(types)
            .map(type -> type instanceof FloatType ? floats : usual)
            .toArray(CellSyntax[]::new);
    this.position = firstPosition - 1;
  }

  /** Returns the next row, which may reuse the last one's memory, or null at the end. */
  protected abstract @Nullable InternalRow fetch();

  /** Returns the nanoseconds that the current row's time in a field has beyond its microseconds. */
  protected int extraNanos(int field) {
    return 0;
  }

  @Override
  public boolean next() {
    InternalRow fetched = fetch();
    if (fetched == null) {
      return false;
    }
    row = fetched;
    position++;
    return true;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public CellSyntax spelling(int column) {
    return spellings[column];
  }

  @Override
  public String text(int column) {
    if (isFine(column)) {
      return TypedValues.timestamp(
          row.getLong(places[column]), extraNanos(places[column]), types[column]);
    }
    return Labels.trimmed(TypedValues.text(TypedValues.plain(row, places[column], types[column])));
  }

  @Override
  public boolean isNumber(int column) {
    return types[column] instanceof NumericType && !row.isNullAt(places[column]);
  }

  @Override
  public double number(int column) {
    return TypedValues.number(row, places[column], types[column]);
  }

  @Override
  public Moment time(int column) {
    int place = places[column];
    DataType type = types[column];
    CellSyntax spelling = spellings[column];
    if (row.isNullAt(place)) {
      return Moment.MISSING;
    }
    if (type instanceof NumericType) {
      double value = spelling.checked(number(column));
      if (Double.isNaN(value)) {
        return Moment.MISSING;
      }
      if (type instanceof LongType) {
        return spelling.scale().ofNumber(row.getLong(place));
      }
      return type instanceof DecimalType
          ? spelling.typedTime(text(column), value)
          : spelling.scale().ofNumber(value);
    }
    if (type instanceof DateType) {
      return spelling.scale().ofDate(row.getInt(place));
    }
    if (!TypedValues.isTimestamp(type)) {
      return spelling.time(text(column));
    }
    long micros = row.getLong(place);
    long seconds = Math.floorDiv(micros, MICROS_PER_SECOND);
    double fraction = (Math.floorMod(micros, MICROS_PER_SECOND) * 1_000 + extraNanos(place)) / 1e9;
    return type instanceof TimestampNTZType
        ? spelling.scale().ofClock(seconds, fraction)
        : Moment.of(seconds, fraction);
  }

  @Override
  public boolean isList(int column) {
    return lists[column] && !row.isNullAt(places[column]);
  }

  @Override
  public void list(int column, NumberList into) {
    TypedValues.list(row, places[column], types[column], into);
  }

  @Override
  public @Nullable Object cell(int column) {
    int place = places[column];
    if (row.isNullAt(place)) {
      return null;
    }
    // The general way tries one type after another for each cell.
    if (types[column] instanceof DoubleType) {
      return row.getDouble(place);
    }
    if (types[column] instanceof LongType) {
      return row.getLong(place);
    }
    Object cell = exporters.get(column).apply(row.get(place, TypedValues.stored(types[column])));
    return isFine(column) ? new FineTime(cell, text(column)) : cell;
  }

  private boolean isFine(int column) {
    return TypedValues.isTimestamp(types[column])
        && !row.isNullAt(places[column])
        && extraNanos(places[column]) != 0;
  }
}
