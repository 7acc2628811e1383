package hankelite.testing;

import hankelite.internal.exec.Progress;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.SparkEngine;
import org.apache.spark.sql.SparkSession;

/** One local Spark for all tests of a JVM, on Kryo, which is the stricter serializer. */
public final class TestSpark {
  private TestSpark() {}

  public static SparkSession spark() {
    return spark("org.apache.spark.serializer.KryoSerializer");
  }

  /** Returns Spark on the given serializer, restarting it if it runs on another. */
  public static synchronized SparkSession spark(String serializer) {
    if (SparkSession.getDefaultSession().isDefined()) {
      SparkSession running = SparkSession.getDefaultSession().get();
      if (!running.sparkContext().getConf().get("spark.serializer", "").equals(serializer)) {
        running.stop();
      }
    }
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.serializer", serializer)
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .getOrCreate();
  }

  public static SparkEngine engine() {
    return new SparkEngine(spark(), Progress.SILENT);
  }

  public static Session session() {
    return new Session(spark(), Progress.SILENT);
  }
}
