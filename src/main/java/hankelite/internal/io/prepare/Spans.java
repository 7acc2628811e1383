package hankelite.internal.io.prepare;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.sum;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Names;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import java.util.function.LongFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The intervals of each id, which run from its first row to its last.
 *
 * @param ofIds the columns {@code id}, {@code first} and {@code last}
 * @param rows the intervals of all ids together
 */
record Spans(Dataset<Row> ofIds, long ids, double rows, long first, long last) {
  /** A long span is listed in pieces of this many slots, since Spark builds each as an array. */
  private static final long PIECE = 10_000;

  static Dataset<Row> find(Dataset<Row> readings) {
    return readings.groupBy(col("id")).agg(min("slot").as("first"), max("slot").as("last"));
  }

  /** Adds up what {@link #find} returned for at least one reading. */
  static Spans of(Dataset<Row> ofIds) {
    Row all = ofIds.agg(count(lit(1)), sum(length()), min("first"), max("last")).first();
    return new Spans(ofIds, all.getLong(0), all.getDouble(1), all.getLong(2), all.getLong(3));
  }

  private static Column length() {
    return col("last").minus(col("first")).plus(1).cast("double");
  }

  /** Refuses an output that is huge and nearly all blank, as a wrong unit makes it. */
  void checkLimits(long inputRows, int columns, Recipe recipe, LongFunction<String> show) {
    long rowLimit = Math.max(Limits.MAX_INTERVALS, Limits.INTERVALS_PER_ROW * inputRows);
    long cellLimit = Math.max(Limits.MAX_CELLS, Limits.MAX_TAGS * inputRows);
    if (rows <= rowLimit && rows * columns <= cellLimit) {
      return;
    }
    Row longest = ofIds.orderBy(length().desc(), col("id")).first();
    throw HankeliteException.badData(
        "--interval %s makes %s, and the limit for %s is %s. The times%s run from %s to %s. Choose"
            + " a longer --interval, keep a part of the period with --from and --until, or if the"
            + " times are misread, pass --time-unit or --time-format.",
        recipe.width().text(),
        Counted.of((long) rows, "interval"),
        Counted.of(inputRows, "input row")
            + (rows > rowLimit ? "" : " and " + Counted.of(columns, "column")),
        Counted.of(rows > rowLimit ? rowLimit : cellLimit / columns, "interval"),
        recipe.id() == null ? "" : " of " + Names.quote(longest.getString(0)),
        show.apply(longest.getLong(1)),
        show.apply(longest.getLong(2)));
  }

  /** Returns the columns {@code id} and {@code slot} of every interval. */
  Dataset<Row> slots(int partitions) {
    return ofIds
        .withColumn("from", explode(sequence(col("first"), col("last"), lit(PIECE))))
        .repartition(partitions, col("id"), col("from"))
        .select(
            col("id"),
            explode(sequence(col("from"), least(col("last"), col("from").plus(PIECE - 1))))
                .as("slot"));
  }
}
