package hankelite.internal.io.parquet;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** What a Parquet file says of its columns, and whether each can be read. */
public final class ParquetFooter {
  /** Spark ships no decoder for these, though a cluster may add one. */
  private static final Set<CompressionCodecName> OPTIONAL_CODECS =
      Set.of(CompressionCodecName.BROTLI, CompressionCodecName.LZO);

  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  private final Source file;
  private final Configuration settings;
  private final ParquetMetadata footer;
  private final Map<String, CompressionCodecName> optionalCodecs = new HashMap<>();
  private final Set<String> splitStreams = new HashSet<>();
  private long values;

  private ParquetFooter(Source file, Configuration settings, ParquetMetadata footer) {
    this.file = file;
    this.settings = settings;
    this.footer = footer;
  }

  public static ParquetFooter of(Source file, Configuration store) {
    Configuration settings = ParquetSettings.from(store);
    // Without these options the reader would load Hadoop's default settings again for each file.
    try (var reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(file.path(), settings),
            HadoopReadOptions.builder(settings).build())) {
      var footer = new ParquetFooter(file, settings, reader.getFooter());
      footer.footer.getBlocks().forEach(group -> group.getColumns().forEach(footer::note));
      return footer;
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, settings, e);
    } catch (LinkageError e) {
      throw SparkParquet.explain(e);
    }
  }

  /** Reads a footer without its row groups, under settings that several files share. */
  static FileMetaData summary(Path file, Configuration settings) throws IOException {
    var options =
        HadoopReadOptions.builder(settings)
            .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS);
    try (var reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(file, settings), options.build())) {
      return reader.getFileMetaData();
    }
  }

  /** Returns what the file's writer noted under a key, or null. */
  @Nullable String noted(String key) {
    return footer.getFileMetaData().getKeyValueMetaData().get(key);
  }

  private void note(ColumnChunkMetaData chunk) {
    String column = chunk.getPath().toArray()[0];
    values += chunk.getValueCount();
    if (OPTIONAL_CODECS.contains(chunk.getCodec())) {
      optionalCodecs.put(column, chunk.getCodec());
    }
    if (chunk.getEncodings().contains(Encoding.BYTE_STREAM_SPLIT)) {
      splitStreams.add(column);
    }
  }

  /** Returns the settings under which the file is read. */
  Configuration settings() {
    return settings;
  }

  public List<String> names() {
    return footer.getFileMetaData().getSchema().getFields().stream().map(Type::getName).toList();
  }

  Type type(String column) {
    return footer.getFileMetaData().getSchema().getType(column);
  }

  /** Returns a column as Spark's decoder gives it, and refuses one that cannot be read. */
  StructField field(String column) {
    String problem = problem(column);
    if (problem != null) {
      throw Names.unreadable(file.name(), column, problem);
    }
    return Objects.requireNonNull(SparkParquet.field(type(column), settings));
  }

  /** Returns why a column cannot be read and what to do about it, or null if it can be. */
  @Nullable String problem(String column) {
    CompressionCodecName codec = optionalCodecs.get(column);
    if (codec != null
        && settings.getClassByNameOrNull(codec.getHadoopCompressionCodecClassName()) == null) {
      return "is compressed with "
          + Names.key(codec.name())
          + ", which is not supported. Write it with snappy, zstd or gzip.";
    }
    Type type = type(column);
    if (RareType.isWithin(type) || SparkParquet.field(type, settings) == null) {
      return "has a Parquet type that is not supported: "
          + type.toString().replaceAll("[\\s\\p{Cc}]+", " ")
          + ". Write it as float, double or string.";
    }
    return null;
  }

  /** Says whether Spark's vectorized decoder knows a column's encodings. */
  boolean vectorizes(String column) {
    return !splitStreams.contains(column);
  }

  /** Says whether Spark wrote the file, in which case a column of bytes was meant as such. */
  boolean isFromSpark() {
    return noted(SPARK_SCHEMA) != null;
  }

  /** Returns about how many times larger than the file its values are. */
  double expansion() {
    return Math.max(1, (double) values * Double.BYTES / file.size());
  }

  /** Returns how many rows precede a piece. A row group belongs where its middle lies. */
  long rowsBefore(FileRange piece) {
    return footer.getBlocks().stream()
        .filter(group -> group.getStartingPos() + group.getCompressedSize() / 2 < piece.start())
        .mapToLong(BlockMetaData::getRowCount)
        .sum();
  }

  /** Returns the refusal for a file on which the decoder failed. */
  static HankeliteException unreadable(Source file, Configuration settings, Exception cause) {
    if (cause instanceof HankeliteException refusal) {
      return refusal;
    }
    file.requireUnchanged(settings);
    // An older Parquet library stumbles over a type or an encoding that it has no name for.
    if (cause instanceof UnsupportedOperationException || cause instanceof NullPointerException) {
      return HankeliteException.badData(
          "%s cannot be read as Parquet. It is damaged, or has a type or an encoding that is not"
              + " supported by this Spark, such as float16 before Spark 4. Write it without, or"
              + " use a later Spark.",
          file.name());
    }
    return HankeliteException.badData(
        "%s cannot be read as Parquet: %s. Check that it is whole, and that all inputs have one"
            + " format.",
        file.name(), String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }
}
