package hankelite.bench;

import org.apache.spark.sql.SparkSession;

/** The least that a Spark job can do: count a text file's lines, or copy a Parquet table. */
public final class BareJob {
  private BareJob() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    if (args.length == 1) {
      System.out.println(spark.read().text(args[0]).count());
    } else {
      spark.read().parquet(args[0]).write().mode("overwrite").parquet(args[1]);
    }
    spark.stop();
  }
}
