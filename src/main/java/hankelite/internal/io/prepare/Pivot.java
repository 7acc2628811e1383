package hankelite.internal.io.prepare;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.IdOrder;
import hankelite.internal.schema.Ids;
import hankelite.internal.time.Grid;
import hankelite.internal.time.TimeWriter;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Lays cells out as one row for each id and interval. Spark's own pivot would make a column of each
 * tag, which plans slowly for thousands and confuses names that differ in letter case.
 */
final class Pivot implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int CELLS_IN_A_BLOCK = 1 << 16;

  private final List<Column> columns = new ArrayList<>();
  private final IdCells ids;
  private final Grid grid;
  private final TimeWriter times;
  private final boolean asText;

  /** What each channel holds in an interval that has no reading. */
  private final List<@Nullable Object> empty = new ArrayList<>();

  private Pivot(IdCells ids, Grid grid, TimeWriter times, boolean asText) {
    this.ids = ids;
    this.grid = grid;
    this.times = times;
    this.asText = asText;
  }

  /** Names the columns, and warns of a channel whose name is taken. */
  static Pivot of(
      Table table,
      Recipe recipe,
      List<Channel> channels,
      Grid grid,
      TimeWriter times,
      boolean asText) {
    Progress progress = table.engine().progress();
    var pivot =
        new Pivot(
            IdCells.ofTexts(recipe.id() == null ? List.of() : table.parts(recipe.id())),
            grid,
            times,
            asText);
    pivot.columns.addAll(pivot.ids.columns());
    List<String> names = table.parts(recipe.time());
    for (int c = 0; c < names.size(); c++) {
      pivot.columns.add(timeColumn(names.get(c), times.types().get(c)));
    }
    Set<String> taken =
        pivot.columns.stream().map(column -> pivot.key(column.name())).collect(Collectors.toSet());
    Set<String> reserved =
        channels.stream().map(channel -> pivot.key(channel.name())).collect(Collectors.toSet());
    for (Channel channel : channels) {
      String name = channel.name();
      if (!taken.add(pivot.key(name))) {
        int copy = 2;
        do {
          name = channel.name() + "_" + copy++;
        } while (reserved.contains(pivot.key(name)) || !taken.add(pivot.key(name)));
        progress.warn(
            "%s is written as %s, since another column has its name%s."
                .formatted(
                    Names.quote(channel.name()),
                    Names.quote(name),
                    asText ? "" : ", letter case aside"));
      }
      pivot.columns.add(
          channel.aggregate() == Aggregate.COUNT
              ? Column.whole(name)
              : channel.numeric() ? Column.number(name) : Column.text(name));
      pivot.empty.add(
          channel.aggregate() == Aggregate.COUNT
              ? (Object) 0L
              : channel.aggregate().startsAtZero() ? (Object) 0.0 : null);
    }
    return pivot;
  }

  private static Column timeColumn(String name, Object type) {
    if (type instanceof Number) {
      return type instanceof Long ? Column.whole(name) : Column.number(name);
    }
    return type instanceof String
        ? Column.text(name)
        : Column.timestamp(name, type instanceof Instant);
  }

  /** Spark reads no Parquet file with two names that differ only in letter case. */
  private String key(String name) {
    return asText ? name : name.toLowerCase(Locale.ROOT);
  }

  List<Column> columns() {
    return columns;
  }

  /** Returns the name under which the channel at a place is written. */
  String name(int place) {
    return columns.get(columns.size() - empty.size() + place).name();
  }

  /** Returns blocks of rows, by id and then by time. */
  JavaRDD<List<Object[]>> rows(Dataset<Row> slots, Dataset<Row> cells, int partitions) {
    Dataset<Row> filled =
        cells
            .groupBy(col("id"), col("slot"))
            .agg(collect_list(struct(col("place"), col("number"), col("text"))));
    var order =
        Stream.concat(idOrder(), Stream.of(col("id"), col("slot")))
            .toArray(org.apache.spark.sql.Column[]::new);
    return slots
        .join(filled, new String[] {"id", "slot"}, "left")
        .repartitionByRange(partitions, order)
        .sortWithinPartitions(order)
        .javaRDD()
        .mapPartitions(rows -> Iterators.from(() -> nextBlock(rows)));
  }

  /** Returns the keys of the {@link IdOrder}. */
  private Stream<org.apache.spark.sql.Column> idOrder() {
    int parts = ids.columns().size();
    UDF1<String, String[]> split = id -> Ids.split(id).toArray(String[]::new);
    var labels = udf(split, DataTypes.createArrayType(DataTypes.StringType)).apply(col("id"));
    return IntStream.range(0, parts)
        .mapToObj(part -> parts == 1 ? col("id") : labels.getItem(part))
        .flatMap(
            label ->
                Stream.of(
                    when(label.rlike(IdOrder.NUMBER.pattern()), label.cast("long"))
                        .otherwise(Long.MAX_VALUE),
                    label));
  }

  private @Nullable List<Object[]> nextBlock(Iterator<Row> rows) {
    var block = new ArrayList<Object[]>();
    while (rows.hasNext() && block.size() * columns.size() < CELLS_IN_A_BLOCK) {
      Row row = rows.next();
      Object[] cells =
          Stream.of(ids.cells(row.getString(0)), times.cells(grid, row.getLong(1)), empty)
              .flatMap(List::stream)
              .toArray();
      for (Row cell : row.isNullAt(2) ? List.<Row>of() : row.<Row>getList(2)) {
        int c = cells.length - empty.size() + cell.getInt(0);
        if (!cell.isNullAt(1)) {
          cells[c] = cells[c] instanceof Long ? (Object) (long) cell.getDouble(1) : cell.get(1);
        } else if (!cell.isNullAt(2)) {
          cells[c] = cell.get(2);
        }
      }
      block.add(cells);
    }
    return block.isEmpty() ? null : block;
  }
}
