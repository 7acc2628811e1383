package hankelite.internal.io.cells;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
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

  /** Returns the {@link Names#key}s of which every column, such as both t and T, is text. */
  public Set<String> texts() {
    var texts = new HashSet<String>();
    var others = new HashSet<String>();
    for (StructField field : schema.fields()) {
      (field.dataType() instanceof StringType ? texts : others).add(Names.key(field.name()));
    }
    texts.removeAll(others);
    return texts;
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
