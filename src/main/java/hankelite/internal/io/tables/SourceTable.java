package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.TypedHead;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.SparkEngine;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The data frame of a Spark source, in an order that repeats. A position is a row's number. */
final class SourceTable extends Table {

  private final SparkEngine engine;
  private final SparkSource source;

  private final int partitions;

  /** Kept so that every pass over the same columns sees one version of the table. */
  private final Map<List<String>, SourceOrder.Ordered> ordered = new HashMap<>();

  SourceTable(SparkEngine engine, SparkSource source, ReadOptions options, int partitions) {
    super(TypedHead.of(source.frame().schema()), source.name(), options, engine.progress());
    this.engine = engine;
    this.source = source;

    this.partitions = partitions;
  }

  @Override
  public void requireOrder() {
    if (!source.hasOrder()) {
      throw HankeliteException.usage(
          "The rows of %s have no order of their own. Name the column that orders them with"
              + " --time.",
          source.name());
    }
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public String describe(long position) {
    return place(source.name(), position);
  }

  private static String place(String table, long position) {
    return table + ", row " + (position + 1);
  }

  @Override
  Partitioned<Rows> pieces(List<String> columns) {
    List<String> names = columns.stream().map(this::resolve).toList();
    List<String> distinct = names.stream().distinct().toList();
    var schema =
        new StructType(
            distinct.stream().map(source.frame().schema()::apply).toArray(StructField[]::new));
    int[] places = names.stream().mapToInt(distinct::indexOf).toArray();
    SourceOrder.Ordered all = ordered.computeIfAbsent(distinct, unused -> order(schema));
    long each = all.rowsEach();
    String table = source.name();
    ReadOptions reading = reading();
    return engine
        .wrap(all.rows())
        .transform(
            (partition, rows) ->
                Iterators.of(
                    new FrameRows(
                        schema, places, reading, partition * each, rows, at -> place(table, at))));
  }

  private SourceOrder.Ordered order(StructType schema) {
    try {
      boolean inFiles = hasFiles();
      Dataset<Row> frame = inFiles ? source.frame() : byValue();
      Stream<Column> origin =
          inFiles
              ? Stream.of(functions.input_file_name(), functions.input_file_block_start())
              : Stream.of(functions.lit(""), functions.lit(0L));
      Stream<Column> own = Arrays.stream(schema.fieldNames()).map(name -> column(frame, name));
      Dataset<Row> tagged = frame.select(Stream.concat(own, origin).toArray(Column[]::new));
      return SourceOrder.of(
          engine, tagged.queryExecution().toRdd().toJavaRDD(), schema, partitions);
    } catch (Exception | LinkageError e) {
      throw SparkSource.failure(source.name(), null, e);
    }
  }

  /** Says whether each row comes straight from a file, unlike those of a database or a join. */
  private boolean hasFiles() {
    try {
      return source.frame().select(functions.input_file_name()).takeAsList(1).stream()
          .noneMatch(row -> row.getString(0).isEmpty());
    } catch (Exception e) {
      // Spark refuses the question for a view of several tables.
      if (AnalysisException.class.isInstance(e)) {
        return false;
      }
      throw e;
    }
  }

  /** Sorts rows by their columns, so that every pass sees them in one order. */
  private Dataset<Row> byValue() {
    Dataset<Row> frame = source.frame();
    Column[] keys =
        Arrays.stream(frame.schema().fields())
            .filter(field -> RowOrdering.isOrderable(field.dataType()))
            .map(field -> column(frame, field.name()))
            .toArray(Column[]::new);
    return keys.length == 0 ? frame : frame.sort(keys);
  }
}
