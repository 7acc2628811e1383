package hankelite.internal.io.cells;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** The schema of a Parquet table or a data frame, and what each of its columns holds. */
public record TypedHead(
    StructType schema, List<CellKind> kinds, double expansion, Map<String, String> unreadable)
    implements Head {
  public static TypedHead of(StructType schema) {
    return new TypedHead(schema, kindsOf(schema), 1, Map.of());
  }

  public static List<CellKind> kindsOf(StructType schema) {
    return Arrays.stream(schema.fields()).map(field -> kindOf(field.dataType())).toList();
  }

  /** Returns the {@link Names#key}s of the columns whose type is text. */
  public Set<String> texts() {
    return Arrays.stream(schema.fields())
        .filter(field -> field.dataType() instanceof StringType)
        .map(field -> Names.key(field.name()))
        .collect(Collectors.toSet());
  }

  @Override
  public List<String> names() {
    return List.of(schema.fieldNames());
  }

  @Override
  public CellKind kind(int column) {
    return kinds.get(column);
  }

  private static CellKind kindOf(DataType type) {
    if (type instanceof NullType) {
      return CellKind.EMPTY;
    }
    boolean texts = type instanceof ArrayType list && list.elementType() instanceof StringType;
    return type instanceof NumericType || (TypedValues.isList(type) && !texts)
        ? CellKind.NUMBER
        : CellKind.TEXT;
  }

  @Override
  public Column column(int column) {
    return Column.carried(schema.fields()[column]);
  }
}
