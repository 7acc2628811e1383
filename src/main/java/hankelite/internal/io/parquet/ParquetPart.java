package hankelite.internal.io.parquet;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.FineTime;
import hankelite.internal.io.cells.Names;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One file of a Parquet directory, as its task reports it. It is written by parquet-java with
 * Spark's encoder, which needs no running Spark.
 *
 * @param cutTimes the columns whose times lost their nanoseconds
 * @param failure the refusal that ended the task, if one did
 */
record ParquetPart(String name, long rows, BitSet cutTimes, @Nullable HankeliteException failure)
    implements Serializable {
  /** A task holds one row group in memory, and a reader can cut a file only between two. */
  private static final long ROW_GROUP_BYTES = 16L << 20;

  private static final class Builder extends ParquetWriter.Builder<InternalRow, Builder> {
    Builder(HadoopOutputFile file) {
      super(file);
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
      // Spark 3.5 would refuse old dates, and a session's settings could shift them.
      var calendar = new SQLConf();
      calendar.setConfString("spark.sql.parquet.datetimeRebaseModeInWrite", SparkParquet.GREGORIAN);
      calendar.setConfString("spark.sql.parquet.int96RebaseModeInWrite", SparkParquet.GREGORIAN);
      return SQLConf.withExistingConf(calendar, ParquetWriteSupport::new);
    }
  }

  static ParquetPart write(
      Path file, Configuration store, List<Column> columns, Iterator<List<Object[]>> blocks)
      throws IOException {
    Configuration settings = ParquetSettings.from(store);
    StructType schema = DataTypes.createStructType(columns.stream().map(Column::field).toList());
    ParquetWriteSupport.setSchema(schema, settings);
    List<UnaryOperator<Object>> encoders = columns.stream().map(ParquetPart::encoder).toList();
    @Nullable Object[] cells = new Object[columns.size()];
    var encoded = new GenericInternalRow(cells);
    long count = 0;
    var cutTimes = new BitSet();
    Builder builder =
        new Builder(HadoopOutputFile.fromPath(file, settings))
            .withConf(settings)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES);
    // Computed numbers never repeat, so a dictionary of them is built only to be thrown away.
    for (Column column : columns) {
      switch (column.type()) {
        case NUMBER -> builder.withDictionaryEncoding(column.name(), false);
        case NUMBERS -> builder.withDictionaryEncoding(column.name() + ".list.element", false);
        default -> {}
      }
    }
    try (ParquetWriter<InternalRow> writer = builder.build()) {
      while (blocks.hasNext()) {
        for (Object[] row : blocks.next()) {
          for (int c = 0; c < cells.length; c++) {
            Object cell = row[c];
            if (cell instanceof FineTime time) {
              cell = time.inMicros();
              cutTimes.set(c);
            }
            cells[c] = cell == null ? null : encoders.get(c).apply(cell);
          }
          writer.write(encoded);
          count++;
        }
      }
    }
    return new ParquetPart(file.getName(), count, cutTimes, null);
  }

  /** Returns what turns a column's cells into Spark's internal form. */
  private static UnaryOperator<Object> encoder(Column column) {
    var type = column.field().dataType();
    // The inputs may hold narrower numbers than their common type, which Spark would not widen.
    if (type instanceof LongType) {
      return cell -> ((Number) cell).longValue();
    }
    if (type instanceof DoubleType) {
      return cell -> cell instanceof Double ? cell : asDouble(column, (Number) cell);
    }
    return switch (column.type()) {
      case NUMBERS -> ParquetPart::list;
      case MATRIX ->
          steps ->
              new GenericArrayData(
                  Arrays.stream((double[][]) steps).map(ParquetPart::list).toArray());
      default -> CatalystTypeConverters.createToCatalystConverter(type)::apply;
    };
  }

  private static double asDouble(Column column, Number number) {
    double wide = number.doubleValue();
    if (number instanceof BigDecimal exact
        ? BigDecimal.valueOf(wide).compareTo(exact) != 0
        : isRounded(number, wide)) {
      throw HankeliteException.badData(
          "The column %s has different types in the inputs, and one holds %s, which a double would"
              + " round. Give it one type in every file, or write .csv or .jsonl.",
          Names.quote(column.name()), number);
    }
    return wide;
  }

  private static boolean isRounded(Number number, double wide) {
    return number instanceof Long whole
        && new BigDecimal(wide).compareTo(BigDecimal.valueOf(whole)) != 0;
  }

  private static Object list(Object numbers) {
    return UnsafeArrayData.fromPrimitiveArray((double[]) numbers);
  }
}
