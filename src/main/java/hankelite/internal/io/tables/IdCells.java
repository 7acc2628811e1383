package hankelite.internal.io.tables;

import hankelite.internal.io.cells.Column;
import hankelite.internal.schema.Ids;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Writes ids that were read as text: one cell for each of their columns, under its own name. */
public final class IdCells implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Column> columns;

  /** Takes the table's own columns. Those of whole numbers keep their type, and others are text. */
  public IdCells(List<Column> own) {
    columns =
        own.stream()
            .map(
                column ->
                    column.type() != Column.Type.CARRIED || isWhole(column.field().dataType())
                        ? column
                        : Column.text(column.name()))
            .toList();
  }

  /** Returns the cells of a table's id, which are none if it has none. */
  public static IdCells of(Table table, @Nullable String id) {
    return new IdCells(id == null ? List.of() : table.keyColumns(id));
  }

  public static IdCells ofTexts(List<String> names) {
    return new IdCells(names.stream().map(Column::text).toList());
  }

  public static boolean isWhole(DataType type) {
    return type.equals(DataTypes.LongType) || type.equals(DataTypes.IntegerType);
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Object> cells(String id) {
    List<String> labels = columns.size() > 1 ? Ids.split(id) : List.of(id);
    return IntStream.range(0, columns.size())
        .mapToObj(c -> cell(columns.get(c), labels.get(c)))
        .toList();
  }

  private static Object cell(Column column, String label) {
    if (column.type() != Column.Type.CARRIED) {
      return label;
    }
    return column.field().dataType().equals(DataTypes.LongType)
        ? (Object) Long.valueOf(label)
        : (Object) Integer.valueOf(label);
  }

  /** Gives an output whose first column is the id the columns of that id, if it has several. */
  public Predictions spread(Predictions output) {
    if (columns.size() < 2) {
      return output;
    }
    return new Predictions(
        Stream.concat(columns.stream(), output.columns().stream().skip(1)).toList(),
        output
            .rows()
            .map(
                rows ->
                    rows.stream()
                        .map(
                            row ->
                                Stream.concat(
                                        cells((String) row[0]).stream(), Arrays.stream(row).skip(1))
                                    .toArray())
                        .toList()));
  }
}
