package hankelite.internal.io.tables;

import static hankelite.testing.Refusals.assertBadData;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.ReadOptions;
import hankelite.testing.TestSpark;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

final class OrderCheckTest {
  /** Stands for the chance order in which a shuffle's blocks arrive. */
  private static final AtomicBoolean SWAPPED = new AtomicBoolean();

  @Test
  void aFrameMayBeComputedAgainButNotInAnotherOrder() {
    SparkSession spark = TestSpark.spark();
    var rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(List.of(0, 1, 2, 3), 2)
            .map(i -> RowFactory.create((double) (SWAPPED.get() && i > 1 ? 5 - i : i)));
    Dataset<Row> frame = spark.createDataFrame(rows, new StructType().add("y", "double"));
    Partitioned<Double> values =
        Tables.each(
            Table.of(TestSpark.session(), frame, ReadOptions.DEFAULT),
            List.of("y"),
            row -> row.number(0));

    assertThat(values.collect("reading")).containsExactly(0.0, 1.0, 2.0, 3.0);
    assertThat(values.collect("reading")).containsExactly(0.0, 1.0, 2.0, 3.0);
    SWAPPED.set(true);
    assertBadData(() -> values.collect("reading"), "another order", "partition 1", "checkpoint");
  }
}
