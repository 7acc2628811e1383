package hankelite.internal.io.tables;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.TypedHead;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.SparkEngine;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** A data frame as a table. A position holds the partition where a file's index would be. */
final class FrameTable extends Table {
  static final String NAME = "The data frame";

  private final SparkEngine engine;
  private final Dataset<Row> frame;

  /** What messages call each column. */
  private final List<String> shown;

  /** Whether a partition must come out the same each time that Spark computes it. */
  private final boolean orderMatters;

  FrameTable(
      SparkEngine engine,
      Dataset<Row> frame,
      List<String> shown,
      ReadOptions options,
      boolean orderMatters) {
    super(TypedHead.of(frame.schema()), NAME, options, engine.progress());
    this.shown = shown;

    this.engine = engine;
    this.frame = frame;
    this.orderMatters = orderMatters;
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  String shown(String column) {
    return shown.get(place(frame.schema(), column));
  }

  @Override
  public String describe(long position) {
    return place(position);
  }

  private static String place(long position) {
    return "partition "
        + (position >>> Source.OFFSET_BITS)
        + ", row "
        + (Source.offset(position) + 1);
  }

  @Override
  Partitioned<Rows> pieces(List<String> columns) {
    Dataset<Row> used =
        frame.select(
            columns.stream()
                .map(name -> column(frame, name))
                .toArray(org.apache.spark.sql.Column[]::new));
    StructType schema = used.schema();
    ReadOptions reading = reading();
    int[] places = IntStream.range(0, schema.size()).toArray();
    OrderCheck check = orderMatters ? new OrderCheck(frame.sparkSession().sparkContext()) : null;
    return engine
        .wrap(used.queryExecution().toRdd().toJavaRDD())
        .transform(
            (partition, rows) ->
                Iterators.of(
                    new FrameRows(
                        schema,
                        places,
                        reading,
                        (long) partition << Source.OFFSET_BITS,
                        check == null ? rows : check.watch(partition, rows),
                        FrameTable::place)));
  }
}
