package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * The row groups of one piece of a Parquet file. Spark's vectorized reader is driven directly,
 * because a data frame would read the largest file first and would need Spark to be running.
 */
final class ParquetRows extends TypedRows {
  private static final int BATCH_ROWS = 1024;
  private static final long NANOS_PER_MICRO = 1_000;

  private final Source file;
  private final VectorizedParquetRecordReader reader;

  /** The fields that hold times in nanoseconds, as pandas writes them and Spark cannot read. */
  private final int[] inNanos;

  private int batchRows;
  private int nextInBatch;

  private ParquetRows(
      Source file,
      StructType stored,
      StructType shown,
      int[] places,
      ReadOptions options,
      long firstRow) {
    super(shown, places, options, file.position(firstRow));
    this.file = file;
    this.reader = new VectorizedParquetRecordReader(false, BATCH_ROWS);
    this.inNanos =
        IntStream.range(0, stored.size())
            .filter(i -> !stored.fields()[i].equals(shown.fields()[i]))
            .toArray();
  }

  static Rows open(Piece piece, Configuration store, ReadOptions options, List<String> columns) {
    Source file = piece.file();
    Configuration settings = ParquetSettings.from(store);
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
    var rows = new ParquetRows(file, used, withTimes(used, footer), inUsed, options, before);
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
    Configuration settings = ParquetSettings.from(store);
    ParquetMetadata footer = footer(file, settings);
    long values =
        footer.getBlocks().stream()
            .flatMap(group -> group.getColumns().stream())
            .mapToLong(ColumnChunkMetaData::getValueCount)
            .sum();
    return new TypedHead(
        withTimes(schema(file, footer, settings), footer),
        Math.max(1, (double) values * Double.BYTES / file.size()));
  }

  /** Gives the fields that were read as counts of nanoseconds the type of a time. */
  private static StructType withTimes(StructType schema, ParquetMetadata footer) {
    StructField[] fields = schema.fields().clone();
    for (int i = 0; i < fields.length; i++) {
      var stored = footer.getFileMetaData().getSchema().getType(fields[i].name());
      if (fields[i].dataType() instanceof LongType
          && stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time) {
        var type = time.isAdjustedToUTC() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
        fields[i] = DataTypes.createStructField(fields[i].name(), type, true);
      }
    }
    return new StructType(fields);
  }

  private static ParquetMetadata footer(Source file, Configuration settings) {
    // Without these options the reader would load Hadoop's default settings again for each file.
    try (var reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(file.path(), settings),
            HadoopReadOptions.builder(settings).build())) {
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
      while (nextInBatch == batchRows) {
        ColumnarBatch batch = reader.resultBatch();
        if (!reader.nextBatch()) {
          return null;
        }
        batchRows = batch.numRows();
        nextInBatch = 0;
        for (int field : inNanos) {
          toMicros((WritableColumnVector) batch.column(field));
        }
      }
      return reader.resultBatch().getRow(nextInBatch++);
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  private void toMicros(WritableColumnVector times) {
    long[] micros = new long[batchRows];
    Arrays.setAll(
        micros, i -> times.isNullAt(i) ? 0 : Math.floorDiv(times.getLong(i), NANOS_PER_MICRO));
    times.setDictionary(null);
    times.putLongs(0, batchRows, micros, 0);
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
