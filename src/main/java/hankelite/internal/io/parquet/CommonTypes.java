package hankelite.internal.io.parquet;

import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.TypedHead;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The columns of a Parquet table's first file, each with a type that holds every file's values.
 * Numbers of different types widen, and any other mixture is text.
 *
 * @param kinds what each column holds in the first file that gives it a type
 */
public record CommonTypes(TypedHead common, List<CellKind> kinds) implements Head {
  /** Takes the head of the first file, and then one for each other schema. */
  public static CommonTypes of(List<TypedHead> files) {
    TypedHead first = files.get(0);
    var fields = new StructType();
    var kinds = new ArrayList<CellKind>();
    for (StructField field : first.schema().fields()) {
      DataType type = field.dataType();
      CellKind kind = first.kind(kinds.size());
      for (TypedHead file : files.subList(1, files.size())) {
        int place = Names.find(file.names(), field.name());
        if (place >= 0) {
          type = wider(type, file.schema().fields()[place].dataType());
          kind = kind == CellKind.EMPTY ? file.kind(place) : kind;
        }
      }
      fields = fields.add(field.name(), type);
      kinds.add(kind);
    }
    return new CommonTypes(new TypedHead(fields, first.expansion(), first.unreadable()), kinds);
  }

  private static DataType wider(DataType one, DataType other) {
    if (one.equals(other) || other instanceof NullType) {
      return one;
    }
    if (one instanceof NullType || one.asNullable().equals(other.asNullable())) {
      return other.asNullable();
    }
    if (one instanceof IntegralType && other instanceof IntegralType) {
      return DataTypes.LongType;
    }
    return one instanceof NumericType && other instanceof NumericType
        ? DataTypes.DoubleType
        : DataTypes.StringType;
  }

  /** Returns the {@link Names#key}s of the columns whose common type is text. */
  public Set<String> texts() {
    return Arrays.stream(common.schema().fields())
        .filter(field -> field.dataType() instanceof StringType)
        .map(field -> Names.key(field.name()))
        .collect(Collectors.toSet());
  }

  @Override
  public List<String> names() {
    return common.names();
  }

  @Override
  public double expansion() {
    return common.expansion();
  }

  @Override
  public Map<String, String> unreadable() {
    return common.unreadable();
  }

  @Override
  public CellKind kind(int column) {
    return kinds.get(column);
  }

  @Override
  public Column column(int column) {
    return common.column(column);
  }
}
