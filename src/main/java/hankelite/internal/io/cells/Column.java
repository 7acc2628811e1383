package hankelite.internal.io.cells;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A column of an output. Any cell may be null, which is written as a blank.
 *
 * @param carried the input's own field, if the type is {@link Type#CARRIED}
 */
public record Column(String name, Type type, @Nullable StructField carried)
    implements Serializable {

  /** JSON's grammar, which leaves out codes such as 007 that a number would not preserve. */
  public static final Pattern NUMERAL =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  public enum Type {
    TEXT,
    WHOLE,
    NUMBER,
    NUMBERS,
    MATRIX,
    /** Text from a file, which seems to hold numbers and is written as such where it does. */
    NUMERALS,
    /** Values of a Parquet file or a data frame, which keep their type. */
    CARRIED
  }

  /** Returns a column of {@code String}s. */
  public static Column text(String name) {
    return new Column(name, Type.TEXT, null);
  }

  /** Returns a column of {@code Long}s. */
  public static Column whole(String name) {
    return new Column(name, Type.WHOLE, null);
  }

  /** Returns a column of {@code Double}s. */
  public static Column number(String name) {
    return new Column(name, Type.NUMBER, null);
  }

  /** Returns a column of {@code double[]}s. */
  public static Column numbers(String name) {
    return new Column(name, Type.NUMBERS, null);
  }

  /** Returns a column of {@code double[][]}s. */
  public static Column matrix(String name) {
    return new Column(name, Type.MATRIX, null);
  }

  public static Column asTyped(String name, CellKind kind, List<String> sample) {
    boolean codes = sample.stream().anyMatch(cell -> cell.matches("0\\d+"));
    return new Column(name, kind == CellKind.NUMBER && !codes ? Type.NUMERALS : Type.TEXT, null);
  }

  /** Returns a column of {@code Instant}s, or without an offset of {@code LocalDateTime}s. */
  public static Column timestamp(String name, boolean withOffset) {
    return carried(
        DataTypes.createStructField(
            name, withOffset ? DataTypes.TimestampType : DataTypes.TimestampNTZType, true));
  }

  static Column carried(StructField field) {
    return new Column(field.name(), Type.CARRIED, field);
  }

  /** Says whether the column's own type is one of dates or timestamps. */
  public boolean holdsTimes() {
    return carried != null
        && (carried.dataType() instanceof DateType || TypedValues.isTimestamp(carried.dataType()));
  }

  /** Returns a column of the same type under another name. */
  public Column named(String other) {
    return new Column(other, type, carried);
  }

  /** Returns the column in Spark's terms, which text outputs never load. */
  public StructField field() {
    if (carried != null) {
      return new StructField(name, carried.dataType(), true, carried.metadata());
    }
    var list = DataTypes.createArrayType(DataTypes.DoubleType, false);
    return DataTypes.createStructField(
        name,
        switch (type) {
          case WHOLE -> DataTypes.LongType;
          case NUMBER -> DataTypes.DoubleType;
          case NUMBERS -> list;
          case MATRIX -> DataTypes.createArrayType(list, false);
          default -> DataTypes.StringType;
        },
        true);
  }
}
