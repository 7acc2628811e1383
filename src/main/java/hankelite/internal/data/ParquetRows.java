package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The row groups of one piece of a Parquet file. Spark's vectorized reader is driven directly,
 * because a data frame would read the largest file first and would need Spark to be running.
 */
final class ParquetRows extends TypedRows {
  private static final int BATCH_ROWS = 1024;
  private static final String NANOS_AS_LONG = "spark.sql.legacy.parquet.nanosAsLong";

  /** What Spark's own scan puts into the settings before it makes a reader. */
  private static final Map<String, String> READER_SETTINGS =
      Map.ofEntries(
          Map.entry("parquet.read.support.class", ParquetReadSupport.class.getName()),
          Map.entry("spark.sql.parquet.binaryAsString", "false"),
          Map.entry("spark.sql.parquet.int96AsTimestamp", "true"),
          Map.entry("spark.sql.caseSensitive", "true"),
          Map.entry("spark.sql.parquet.inferTimestampNTZ.enabled", "true"),
          Map.entry("spark.sql.session.timeZone", "UTC"),
          Map.entry(NANOS_AS_LONG, "true"));

  private final Source file;
  private final VectorizedParquetRecordReader reader;

  private ParquetRows(
      Source file, StructType schema, int[] places, ReadOptions options, long firstRow) {
    super(schema, places, options, file.position(firstRow));
    this.file = file;
    this.reader = new VectorizedParquetRecordReader(false, BATCH_ROWS);
  }

  static Rows open(Piece piece, Configuration store, ReadOptions options, List<String> columns) {
    Source file = piece.file();
    Configuration settings = readerSettings(store);
    ParquetMetadata footer = footer(file, settings);
    StructType all = schema(file, footer, settings);
    int[] places = Names.bind(List.of(all.fieldNames()), columns, file.name());
    var used =
        new StructType(
            Arrays.stream(places)
                .distinct()
                .mapToObj(i -> all.fields()[i])
                .toArray(StructField[]::new));
    settings.set("org.apache.spark.sql.parquet.row.requested_schema", used.json());
    // Parquet gives a row group to the range that holds its middle.
    long before =
        footer.getBlocks().stream()
            .filter(group -> group.getStartingPos() + group.getCompressedSize() / 2 < piece.start())
            .mapToLong(BlockMetaData::getRowCount)
            .sum();
    int[] inUsed =
        Arrays.stream(places).map(i -> used.fieldIndex(all.fields()[i].name())).toArray();
    var rows = new ParquetRows(file, used, inUsed, options, before);
    try {
      rows.reader.initialize(
          new FileSplit(file.path(), piece.start(), piece.end() - piece.start(), new String[0]),
          new TaskAttemptContextImpl(settings, new TaskAttemptID()));
      return rows;
    } catch (IOException | InterruptedException | RuntimeException e) {
      rows.close();
      throw unreadable(file, e);
    }
  }

  static Head head(Source file, Configuration store) {
    Configuration settings = readerSettings(store);
    return new TypedHead(schema(file, footer(file, settings), settings));
  }

  private static Configuration readerSettings(Configuration store) {
    var settings = new Configuration(store);
    READER_SETTINGS.forEach(settings::set);
    return settings;
  }

  private static ParquetMetadata footer(Source file, Configuration settings) {
    try (var reader = ParquetFileReader.open(HadoopInputFile.fromPath(file.path(), settings))) {
      return reader.getFooter();
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  private static StructType schema(Source file, ParquetMetadata footer, Configuration settings) {
    try {
      return new ParquetToSparkSchemaConverter(settings)
          .convert(footer.getFileMetaData().getSchema());
    } catch (Exception e) {
      // Scala throws a checked exception here without declaring it.
      throw unreadable(file, e);
    }
  }

  private static HankeliteException unreadable(Source file, Exception cause) {
    return HankeliteException.badData(
        "%s cannot be read as Parquet: %s. Check that it is whole, and that all inputs have one"
            + " format.",
        file.name(), String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }

  static String describe(Source file, long position) {
    return file.name() + ", row " + (Source.offset(position) + 1);
  }

  @Override
  @Nullable InternalRow fetch() {
    try {
      return reader.nextKeyValue() ? (InternalRow) reader.getCurrentValue() : null;
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  @Override
  public String describe() {
    return describe(file, position());
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }
}
