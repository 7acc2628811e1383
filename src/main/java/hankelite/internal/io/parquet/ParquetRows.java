package hankelite.internal.io.parquet;

import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.TypedRows;
import hankelite.internal.io.cells.TypedValues;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The row groups of one piece of a Parquet file. A column that Spark decodes only as bytes or
 * numbers is converted into a further field, which takes its place.
 */
public final class ParquetRows extends TypedRows {
  private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cc}\\uFFFD&&[^\\t\\r\\n]]");

  /** Gives a stored field's value in the type that it is shown as. */
  private record Conversion(int field, Function<InternalRow, Object> value) {}

  private final Source file;
  private final ParquetFooter footer;
  private final SparkParquet decoder;
  private final Conversion[] conversions;
  private final @Nullable Object[] converted;

  /** Which columns are text in the table, though not in this file. */
  private final BitSet asText = new BitSet();

  private final JoinedRow joined = new JoinedRow();

  private ParquetRows(
      FileRange piece,
      ParquetFooter footer,
      SparkParquet decoder,
      StructType fields,
      int[] places,
      List<Conversion> conversions,
      ReadOptions options,
      IntPredicate isText) {
    super(fields, places, options, piece.file().position(footer.rowsBefore(piece)));
    this.file = piece.file();
    this.footer = footer;
    this.decoder = decoder;
    this.conversions = conversions.toArray(Conversion[]::new);
    this.converted = new Object[conversions.size()];
    joined.withRight(new GenericInternalRow(converted));
    for (int c = 0; c < places.length; c++) {
      asText.set(
          c, isText.test(c) && !(fields.fields()[places[c]].dataType() instanceof StringType));
    }
  }

  /** Opens some columns. Those named in {@code texts} are text, whatever this file has. */
  public static Rows open(
      FileRange piece,
      ParquetFooter footer,
      ReadOptions options,
      List<String> columns,
      Set<String> texts) {
    List<String> names = footer.names();
    int[] inFile = Names.bind(/* columns= */ names, /* names= */ columns, piece.file().name());
    List<Integer> used = Arrays.stream(inFile).distinct().boxed().toList();
    List<StructField> stored = used.stream().map(c -> footer.field(names.get(c))).toList();
    var fields = new ArrayList<>(stored);
    var conversions = new ArrayList<Conversion>();
    var inNanos = new BitSet();
    int[] shownAt = new int[names.size()];
    for (int i = 0; i < stored.size(); i++) {
      StructField field = stored.get(i);
      DataType type = shown(footer, field, texts.contains(Names.key(field.name())));
      shownAt[used.get(i)] = i;
      if (TypedValues.isTimestamp(type)) {
        inNanos.set(i, field.dataType() instanceof LongType);
        fields.set(i, DataTypes.createStructField(field.name(), type, true));
      } else if (!type.equals(field.dataType())) {
        shownAt[used.get(i)] = fields.size();
        fields.add(DataTypes.createStructField(field.name(), type, true));
        conversions.add(conversion(footer, field, i, options.charset()));
      }
    }
    boolean vectorized = stored.stream().map(StructField::name).allMatch(footer::vectorizes);
    try {
      return new ParquetRows(
          piece,
          footer,
          SparkParquet.open(piece, struct(stored), inNanos::get, vectorized, footer),
          struct(fields),
          Arrays.stream(inFile).map(c -> shownAt[c]).toArray(),
          conversions,
          options,
          c -> texts.contains(Names.key(columns.get(c))));
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw ParquetFooter.unreadable(piece.file(), footer.settings(), e);
    }
  }

  private static StructType struct(List<StructField> fields) {
    return new StructType(fields.toArray(StructField[]::new));
  }

  /** Returns the type that a decoded field is shown as, given whether bytes in it are text. */
  static DataType shown(ParquetFooter footer, StructField field, boolean text) {
    var stored = footer.type(field.name());
    RareType rare = RareType.of(stored);
    if (rare != null) {
      return rare.shownAs();
    }
    // Times in nanoseconds, as pandas writes them, are decoded as plain counts.
    if (field.dataType() instanceof LongType
        && stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time) {
      return time.isAdjustedToUTC() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
    }
    return text && field.dataType() instanceof BinaryType ? DataTypes.StringType : field.dataType();
  }

  private static Conversion conversion(
      ParquetFooter footer, StructField field, int i, Charset charset) {
    RareType rare = RareType.of(footer.type(field.name()));
    if (rare != null) {
      return new Conversion(i, row -> rare.value(row, i));
    }
    return new Conversion(i, row -> textOrBase64(row.getBinary(i), charset));
  }

  /** Returns the text that some bytes hold, or null if they hold none. */
  static @Nullable String text(byte[] bytes, Charset charset) {
    String text = new String(bytes, charset);
    return NOT_TEXT.matcher(text).find() ? null : text;
  }

  private static UTF8String textOrBase64(byte[] bytes, Charset charset) {
    String text = text(bytes, charset);
    return UTF8String.fromString(text == null ? Base64.getEncoder().encodeToString(bytes) : text);
  }

  public static String describe(Source file, long position) {
    return file.name() + ", row " + (Source.offset(position) + 1);
  }

  @Override
  protected @Nullable InternalRow fetch() {
    try {
      InternalRow row = decoder.next();
      if (row == null || conversions.length == 0) {
        return row;
      }
      for (int k = 0; k < conversions.length; k++) {
        converted[k] = row.isNullAt(conversions[k].field) ? null : conversions[k].value.apply(row);
      }
      return joined.withLeft(row);
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw ParquetFooter.unreadable(file, footer.settings(), e);
    }
  }

  @Override
  public @Nullable Object cell(int column) {
    Object cell = super.cell(column);
    return cell != null && asText.get(column) ? text(column) : cell;
  }

  @Override
  protected int extraNanos(int field) {
    return decoder.extraNanos(field);
  }

  @Override
  public String describe() {
    return describe(file, position());
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(decoder);
  }
}
