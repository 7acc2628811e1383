package hankelite.internal.io.streams;

import static java.util.stream.Collectors.joining;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Joined;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.TypedRows;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.tables.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Reads single rows of a data frame by the rules of every other table. Not thread-safe. */
final class RowCells implements Serializable {
  private static final long serialVersionUID = 1;

  private final Roles roles;
  private final StructType schema;
  private final Joined joined;

  /** Where each of the roles' columns stands in the frame. */
  private final int[] places;

  private transient @Nullable Single single;

  RowCells(Roles roles, StructType schema) {
    this.roles = roles;
    this.schema = schema;
    joined = Joined.of(List.of(schema.fieldNames()), roles.names());
    places = joined.columns().stream().mapToInt(name -> Table.place(schema, name)).toArray();
  }

  /** Returns the roles' columns of a {@link Positional} frame, as one. */
  Column struct() {
    return functions.struct(
        IntStream.range(0, places.length)
            .mapToObj(c -> Positional.column(places[c]).as(Positional.name(c)))
            .toArray(Column[]::new));
  }

  /** Returns a cursor on a value of {@link #struct}, which holds until the next call. */
  Cursor of(Row struct) {
    return single().on(struct, /* whole= */ false);
  }

  /** Returns the same for a row that starts with all of the frame's columns. */
  Cursor ofWhole(Row row) {
    return single().on(row, /* whole= */ true);
  }

  /** Returns the places of the id and the time in the frame, as far as it has them. */
  int[] keyPlaces() {
    return Arrays.copyOfRange(places, roles.values().size(), places.length);
  }

  /** Returns the names and types of those columns. */
  StructType keyType() {
    return typeOf(keyPlaces());
  }

  private StructType typeOf(int[] columns) {
    var type = new StructType();
    for (int place : columns) {
      type = type.add(schema.fields()[place].name(), schema.fields()[place].dataType());
    }
    return type;
  }

  private Single single() {
    if (single == null) {
      single = new Single(typeOf(places));
    }
    return single;
  }

  /** A table whose next row is whichever it was last given. */
  private final class Single extends TypedRows {
    private final List<Function1<Object, Object>> importers;
    private final List<String> names;
    private final Object[] cells = new Object[places.length];
    private final InternalRow row = new GenericInternalRow(cells);
    private final Cursor cursor;

    Single(StructType used) {
      super(used, IntStream.range(0, used.size()).toArray(), roles.reading(), 0);
      importers =
          Arrays.stream(used.fields())
              .map(field -> CatalystTypeConverters.createToCatalystConverter(field.dataType()))
              .toList();
      names = List.of(used.fieldNames());
      cursor = new Cursor(names, joined, Iterators.of(this));
    }

    Cursor on(Row given, boolean whole) {
      Arrays.setAll(cells, c -> importers.get(c).apply(given.get(whole ? places[c] : c)));
      cursor.next();
      return cursor;
    }

    @Override
    protected InternalRow fetch() {
      return row;
    }

    @Override
    public String describe() {
      return IntStream.range(roles.values().size(), names.size())
          .mapToObj(c -> names.get(c) + " " + Names.quote(text(c)))
          .collect(joining(" and ", roles.keys().isEmpty() ? "A row" : "The row with ", ""));
    }

    @Override
    public void close() {}
  }
}
