package hankelite.internal.io.parquet;

import hankelite.HankeliteException;
import hankelite.internal.io.files.FileRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.hadoop.ParquetRecordReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.RebaseDateTime.RebaseSpec;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.internal.SQLConf$;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Spark's Parquet decoder, driven directly, because a data frame would read the largest file first
 * and would need Spark to be running. Spark does not promise these classes, so reading uses them
 * only here, where a release that has changed them is explained.
 */
public final class SparkParquet implements Closeable {
  /** Spark's name for dates that are in today's calendar however old they are, as Parquet asks. */
  public static final String GREGORIAN = "CORRECTED";

  private static final int BATCH_ROWS = 1024;
  private static final long NANOS_PER_MICRO = 1_000;
  private static final String REQUESTED = "org.apache.spark.sql.parquet.row.requested_schema";

  /** Shows Spark the types that it lacks as plain numbers and bytes. Hadoop makes one by name. */
  public static final class PlainReadSupport extends ParquetReadSupport {
    public PlainReadSupport() {}

    PlainReadSupport(RebaseSpec dates, RebaseSpec int96) {
      super(Option.empty(), /* enableVectorizedReader= */ false, dates, int96);
    }

    @Override
    public ReadSupport.ReadContext init(InitContext file) {
      MessageType schema = file.getFileSchema();
      var plain =
          new MessageType(
              schema.getName(), schema.getFields().stream().map(RareType::plain).toList());
      return super.init(
          new InitContext(file.getConfiguration(), file.getKeyValueMetadata(), plain));
    }
  }

  private static volatile @Nullable Map<String, String> defaults;

  private final RecordReader<Void, ?> reader;

  /** For each field of times in nanoseconds, its current batch as stored. Others are empty. */
  private final long[][] nanos;

  private final long[] micros = new long[BATCH_ROWS];
  private @Nullable ColumnarBatch batch;
  private int batchRows;
  private int nextInBatch;

  private SparkParquet(RecordReader<Void, ?> reader, long[][] nanos) {
    this.nanos = nanos;
    this.reader = reader;
  }

  /** Returns Spark's default settings for Parquet. Each version asks for other keys. */
  static Map<String, String> defaults() {
    Map<String, String> known = defaults;
    if (known == null) {
      known = askForDefaults();
      defaults = known;
    }
    return known;
  }

  private static Map<String, String> askForDefaults() {
    try {
      var settings = new HashMap<String, String>();
      for (var entry : SQLConf$.MODULE$.getConfigEntries()) {
        if (entry.key().contains(".parquet.") && entry.defaultValue().isDefined()) {
          settings.put(entry.key(), entry.defaultValueString());
        }
      }
      settings.put("parquet.read.support.class", PlainReadSupport.class.getName());
      return Map.copyOf(settings);
    } catch (LinkageError e) {
      throw explain(e);
    }
  }

  /** Returns a column as Spark's decoder gives it, or null if Spark has no type for it. */
  public static @Nullable StructField field(Type column, Configuration settings) {
    try {
      var alone = new MessageType("column", RareType.plain(column));
      return new ParquetToSparkSchemaConverter(settings).convert(alone).fields()[0];
    } catch (LinkageError e) {
      throw explain(e);
    } catch (Exception e) {
      // Scala throws this checked exception without declaring it.
      if (AnalysisException.class.isInstance(e)
          || e instanceof IllegalArgumentException
          || e instanceof ArithmeticException) {
        return null;
      }
      throw e;
    }
  }

  /**
   * Opens some columns of a piece.
   *
   * @param inNanos which fields are times in nanoseconds, to be given in microseconds
   * @param vectorized whether to use the faster decoder, which knows fewer encodings
   */
  static SparkParquet open(
      FileRange piece,
      StructType columns,
      IntPredicate inNanos,
      boolean vectorized,
      ParquetFooter footer)
      throws IOException, InterruptedException {
    Configuration settings = footer.settings();
    settings.set(REQUESTED, columns.json());
    try {
      // Spark 2, and later ones on request, wrote old dates in the Julian calendar and say so.
      RebaseSpec dates = DataSourceUtils.datetimeRebaseSpec(footer::noted, GREGORIAN);
      RebaseSpec int96 = DataSourceUtils.int96RebaseSpec(footer::noted, GREGORIAN);
      RecordReader<Void, ?> reader =
          vectorized
              ? new VectorizedParquetRecordReader(
                  null,
                  dates.mode().toString(),
                  dates.timeZone(),
                  int96.mode().toString(),
                  int96.timeZone(),
                  false,
                  BATCH_ROWS)
              : new ParquetRecordReader<>(new PlainReadSupport(dates, int96));
      try {
        reader.initialize(
            new FileSplit(
                piece.file().path(), piece.start(), piece.end() - piece.start(), new String[0]),
            new TaskAttemptContextImpl(settings, new TaskAttemptID()));
      } catch (IOException | InterruptedException | RuntimeException e) {
        reader.close();
        throw e;
      }
      return new SparkParquet(
          reader,
          IntStream.range(0, columns.size())
              .mapToObj(field -> new long[inNanos.test(field) ? BATCH_ROWS : 0])
              .toArray(long[][]::new));
    } catch (LinkageError e) {
      throw explain(e);
    }
  }

  /** Returns the next row, which reuses the last one's memory, or null at the end. */
  @Nullable InternalRow next() throws IOException, InterruptedException {
    return batch != null && nextInBatch < batchRows ? batch.getRow(nextInBatch++) : decode();
  }

  private @Nullable InternalRow decode() throws IOException, InterruptedException {
    try {
      if (!(reader instanceof VectorizedParquetRecordReader batches)) {
        return reader.nextKeyValue() ? inMicros((InternalRow) reader.getCurrentValue()) : null;
      }
      batch = batches.resultBatch();
      if (!batches.nextBatch()) {
        return null;
      }
      batchRows = batch.numRows();
      nextInBatch = 0;
      for (int field = 0; field < nanos.length; field++) {
        if (nanos[field].length > 0) {
          toMicros((WritableColumnVector) batch.column(field), nanos[field]);
        }
      }
      return next();
    } catch (LinkageError e) {
      throw explain(e);
    }
  }

  private void toMicros(WritableColumnVector times, long[] stored) {
    for (int i = 0; i < batchRows; i++) {
      stored[i] = times.isNullAt(i) ? 0 : times.getLong(i);
      micros[i] = Math.floorDiv(stored[i], NANOS_PER_MICRO);
    }
    times.setDictionary(null);
    times.putLongs(0, batchRows, micros, 0);
  }

  /** Converts a row that was decoded alone, and so counts as a batch of one. */
  private InternalRow inMicros(InternalRow row) {
    nextInBatch = 1;
    for (int field = 0; field < nanos.length; field++) {
      if (nanos[field].length > 0 && !row.isNullAt(field)) {
        nanos[field][0] = row.getLong(field);
        row.setLong(field, Math.floorDiv(nanos[field][0], NANOS_PER_MICRO));
      }
    }
    return row;
  }

  /** Returns the nanoseconds that the current row's time has beyond its microseconds. */
  int extraNanos(int field) {
    return nanos[field].length == 0
        ? 0
        : (int) Math.floorMod(nanos[field][nextInBatch - 1], NANOS_PER_MICRO);
  }

  static HankeliteException explain(LinkageError cause) {
    HankeliteException refusal =
        HankeliteException.badData(
            "The Parquet classes of this Spark (%s) are not those that Hankelite knows, or cannot"
                + " be loaded: %s. Read the files with --source parquet, write .csv or .jsonl, or"
                + " run on Apache Spark 3.5 to 4.2.",
            org.apache.spark.package$.MODULE$.SPARK_VERSION(), cause);
    refusal.initCause(cause);
    return refusal;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
