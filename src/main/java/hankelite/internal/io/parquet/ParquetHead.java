package hankelite.internal.io.parquet;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.TypedHead;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;

/** Settles the columns of a Parquet table. */
public final class ParquetHead {
  /** How many rows are searched for values of a column that is mostly blank. */
  private static final int SEARCHED_ROWS = 1 << 16;

  private ParquetHead() {}

  /** Takes the files in order. The engine is asked for only if there are several. */
  public static TypedHead of(List<Source> files, Session session, ReadOptions options) {
    Configuration store = session.hadoop();
    var heads = new ArrayList<>(List.of(of(files.get(0), store, options)));
    if (files.size() > 1) {
      long bytes = files.stream().mapToLong(Source::weight).sum();
      var shared = new SerializableConfiguration(store);
      var schemas = new LinkedHashMap<String, Source>();
      session
          .engine((long) (bytes * heads.get(0).expansion()))
          .distribute(FileRange.plan(files, 0, file -> false))
          .map(pieces -> firstOfEachSchema(pieces, shared.value()))
          .gather("reading headers", found -> found.forEach(schemas::putIfAbsent));
      schemas.values().stream().skip(1).forEach(file -> heads.add(of(file, store, options)));
    }
    return common(heads);
  }

  /**
   * Returns the first file's columns, each with a type that holds every file's values. A column's
   * kind is that in the first file that gives it a type.
   */
  private static TypedHead common(List<TypedHead> files) {
    TypedHead first = files.get(0);
    var fields = new StructType();
    var kinds = new ArrayList<CellKind>();
    for (StructField field : first.schema().fields()) {
      DataType type = field.dataType();
      CellKind kind = first.kind(kinds.size());
      for (TypedHead file : files.subList(1, files.size())) {
        int place = Names.find(file.names(), field.name());
        if (place >= 0) {
          type = wider(type, file.schema().fields()[place].dataType());
          kind = kind == CellKind.EMPTY ? file.kind(place) : kind;
        }
      }
      fields = fields.add(field.name(), type);
      kinds.add(kind);
    }
    return new TypedHead(fields, kinds, first.expansion(), first.unreadable());
  }

  /** Numbers of different types widen, and any other mixture is text. */
  private static DataType wider(DataType one, DataType other) {
    if (one.equals(other) || other instanceof NullType) {
      return one;
    }
    if (one instanceof NullType || one.asNullable().equals(other.asNullable())) {
      return other.asNullable();
    }
    if (one instanceof IntegralType && other instanceof IntegralType) {
      return DataTypes.LongType;
    }
    return one instanceof NumericType && other instanceof NumericType
        ? DataTypes.DoubleType
        : DataTypes.StringType;
  }

  private static Map<String, Source> firstOfEachSchema(List<FileRange> files, Configuration store) {
    Configuration settings = ParquetSettings.from(store);
    var schemas = new LinkedHashMap<String, Source>();
    for (FileRange whole : files) {
      Source file = whole.file();
      try {
        schemas.putIfAbsent(
            ParquetFooter.summary(file.path(), settings).getSchema().toString(), file);
      } catch (IOException | RuntimeException e) {
        throw ParquetFooter.unreadable(file, settings, e);
      }
    }
    return schemas;
  }

  /** Says whether this Spark has the classes by which {@link SparkParquet} decodes a file. */
  public static boolean isDecodable(Source file, Configuration store) {
    try (Rows rows =
        ParquetRows.open(
            FileRange.whole(file),
            ParquetFooter.of(file, store),
            ReadOptions.DEFAULT,
            List.of(),
            Set.of())) {
      rows.next();
      return true;
    } catch (HankeliteException refusal) {
      if (refusal.getCause() instanceof LinkageError) {
        return false;
      }
      throw refusal;
    }
  }

  private static TypedHead of(Source file, Configuration store, ReadOptions options) {
    ParquetFooter footer = ParquetFooter.of(file, store);
    var problems = new LinkedHashMap<String, String>();
    List<String> names = footer.names();
    var fields = new StructField[names.size()];
    for (int c = 0; c < fields.length; c++) {
      String name = names.get(c);
      String problem = footer.problem(name);
      if (problem != null) {
        problems.put(name, problem);
      }
      DataType type = problem == null ? shown(file, footer, name, options) : DataTypes.NullType;
      fields[c] = DataTypes.createStructField(name, type, true);
    }
    var schema = new StructType(fields);
    return new TypedHead(schema, TypedHead.kindsOf(schema), footer.expansion(), problems);
  }

  private static DataType shown(
      Source file, ParquetFooter footer, String column, ReadOptions options) {
    Type stored = footer.type(column);
    boolean text =
        stored.isPrimitive()
            && stored.getLogicalTypeAnnotation() == null
            && !stored.isRepetition(Type.Repetition.REPEATED)
            && Set.of(PrimitiveTypeName.BINARY, PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                .contains(stored.asPrimitiveType().getPrimitiveTypeName())
            && !footer.isFromSpark()
            && options.rules() != ReadOptions.Rules.VERSION_1
            && holdsText(file, footer, column, options);
    return ParquetRows.shown(footer, footer.field(column), text);
  }

  /** Impala and older versions of Hive do not mark their strings, so only the values tell. */
  private static boolean holdsText(
      Source file, ParquetFooter footer, String column, ReadOptions options) {
    int texts = 0;
    try (Rows rows =
        ParquetRows.open(FileRange.whole(file), footer, options, List.of(column), Set.of())) {
      for (int row = 0; row < SEARCHED_ROWS && texts < Head.LINES && rows.next(); row++) {
        if (rows.cell(0) instanceof byte[] bytes) {
          if (ParquetRows.text(bytes, options.charset()) == null) {
            return false;
          }
          texts++;
        }
      }
    }
    return texts > 0;
  }
}
