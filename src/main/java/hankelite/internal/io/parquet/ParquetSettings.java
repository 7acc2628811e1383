package hankelite.internal.io.parquet;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** What Spark's Parquet reader and writer expect in Hadoop's settings when no query set them up. */
final class ParquetSettings {
  private ParquetSettings() {}

  static Configuration from(Configuration store) {
    var settings = new Configuration(store);
    SparkParquet.defaults().forEach(settings::set);
    settings.set("spark.sql.caseSensitive", "true");
    settings.set("spark.sql.session.timeZone", "UTC");
    settings.set("spark.sql.legacy.parquet.nanosAsLong", "true");
    settings.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    settings.set("parquet.page.verify-checksum.enabled", "true");
    // The usual local store keeps .crc files, and fails on a file that was replaced without them.
    settings.set("fs.file.impl", RawLocalFileSystem.class.getName());
    settings.set("fs.file.impl.disable.cache", "true");
    return settings;
  }
}
