package hankelite.internal.data;

import hankelite.internal.schema.ReadOptions;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Rows in Spark's internal form, read without boxing. */
abstract class TypedRows implements Rows {
  private final int[] places;
  private final DataType[] types;
  private final boolean[] lists;
  private final List<Function1<Object, Object>> exporters;
  private final Spelling spelling;
  private InternalRow row = new GenericInternalRow(0);
  private long position;

  /** Reads the fields at {@code places} of rows that start at {@code firstPosition}. */
  TypedRows(StructType schema, int[] places, ReadOptions options, long firstPosition) {
    this.places = places;
    this.types =
        Arrays.stream(places).mapToObj(i -> schema.fields()[i].dataType()).toArray(DataType[]::new);
    this.lists = new boolean[places.length];
    for (int c = 0; c < places.length; c++) {
      lists[c] = TypedValues.isList(types[c]);
    }
    this.exporters =
        Arrays.stream(types).map(CatalystTypeConverters::createToScalaConverter).toList();
    this.spelling = Spelling.ofTypedText(options);
    this.position = firstPosition - 1;
  }

  /** Returns the next row, which may reuse the last one's memory, or null at the end. */
  abstract @Nullable InternalRow fetch();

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
  public Spelling spelling(int column) {
    return spelling;
  }

  @Override
  public String text(int column) {
    return Splitter.trim(TypedValues.text(TypedValues.plain(row, places[column], types[column])));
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
  public double time(int column) {
    int place = places[column];
    if (row.isNullAt(place)) {
      return Double.NaN;
    }
    if (types[column] instanceof DateType) {
      return row.getInt(place) * 86_400.0;
    }
    return TypedValues.isTimestamp(types[column]) ? row.getLong(place) / 1e6 : Double.NaN;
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
    return exporters.get(column).apply(row.get(place, TypedValues.stored(types[column])));
  }
}
