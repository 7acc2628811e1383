package hankelite.internal.spark;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Progress;
import java.io.File;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What one command runs on. Spark starts only when something needs it, since that takes seconds.
 */
public final class Session implements AutoCloseable {
  /**
   * With no master given, text up to this size is done sooner without Spark, if the heap allows.
   */
  public static final long IN_PROCESS_BYTES = 256L << 20;

  private static final Map<String, String> LAPTOP_SETTINGS =
      Map.of(
          "spark.master", "local[*]",
          "spark.driver.host", "127.0.0.1",
          "spark.driver.bindAddress", "127.0.0.1",
          "spark.ui.enabled", "false");

  private final Progress progress;
  private boolean sparkRequired;
  private boolean startedSpark;
  private boolean compact;
  private @Nullable SparkSession spark;
  private @Nullable Configuration hadoop;

  /**
   * Creates a session that uses Spark if a master is set, as spark-submit does, or data is large.
   */
  public Session(Progress progress) {
    this.progress = progress;
    this.sparkRequired = hasMaster();
  }

  /** Creates a session on the caller's Spark, which it will not stop. */
  public Session(SparkSession spark, Progress progress) {
    this.progress = progress;
    this.spark = spark;
    this.sparkRequired = true;
  }

  public static boolean inYarnCluster() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  private static boolean hasMaster() {
    return System.getProperty("spark.master") != null;
  }

  public Progress progress() {
    return progress;
  }

  /** Makes every later pass run on Spark, however small its input. */
  public void requireSpark() {
    sparkRequired = true;
  }

  /**
   * Says whether passes will keep no more bytes than they read, so that more fits without Spark.
   */
  public void expectCompactData(boolean expected) {
    compact = expected;
  }

  /** Returns the engine for an input of about the given size, uncompressed. */
  public Engine engine(long inputBytes) {
    long heap = Runtime.getRuntime().maxMemory();
    long limit = compact ? heap / 10 : Math.min(IN_PROCESS_BYTES, heap / 32);
    return sparkRequired || inputBytes > limit
        ? sparkEngine()
        : new LocalEngine(progress, Parallel.cores());
  }

  public SparkEngine sparkEngine() {
    return new SparkEngine(spark(), progress);
  }

  /** Returns Spark, started if need be. */
  public SparkSession spark() {
    if (spark == null) {
      var settings = new SparkConf();
      if (!hasMaster()) {
        LAPTOP_SETTINGS.forEach(settings::setIfMissing);
      }
      if (settings.get("spark.master", "").matches("local(\\[.*)?")) {
        // Its executor is this process, which it would end before a lack of memory is explained.
        settings.setIfMissing("spark.executor.killOnFatalError.depth", "0");
      }
      settings.setIfMissing("spark.app.name", "hankelite");
      settings.set("spark.ui.showConsoleProgress", "false");
      settings.set("spark.sql.session.timeZone", "UTC");
      settings.setIfMissing("spark.hadoop.parquet.page.verify-checksum.enabled", "true");
      if (!settings.get("spark.sql.catalogImplementation", "").equals("hive")) {
        // Nothing is kept there, but Spark's own catalog would make a folder in the current one.
        settings.setIfMissing(
            "spark.sql.warehouse.dir",
            new File(System.getProperty("java.io.tmpdir")).toURI().toString());
      }
      startedSpark = SparkSession.getDefaultSession().isEmpty();
      spark = SparkSession.builder().config(settings).getOrCreate();
    }
    return spark;
  }

  /** Returns Hadoop's settings, with any {@code spark.hadoop.*} ones, without starting Spark. */
  public Configuration hadoop() {
    if (hadoop == null) {
      if (spark != null) {
        hadoop = spark.sparkContext().hadoopConfiguration();
      } else {
        hadoop =
            hasMaster()
                ? SparkHadoopUtil.get().newConfiguration(new SparkConf())
                : new Configuration();
      }
    }
    return hadoop;
  }

  @Override
  public void close() {
    if (spark != null && startedSpark) {
      spark.stop();
    }
  }
}
