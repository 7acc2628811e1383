package hankelite.internal.io.streams;

import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Names a frame's columns by their places, so that no working column can clash with a user's. */
final class Positional {
  private Positional() {}

  static String name(int place) {
    return "c" + place;
  }

  static Column column(int place) {
    return functions.col(name(place));
  }

  static Dataset<Row> of(Dataset<?> frame) {
    return frame.toDF(
        IntStream.range(0, frame.columns().length)
            .mapToObj(Positional::name)
            .toArray(String[]::new));
  }

  static StructType of(StructType schema) {
    var renamed = new StructType();
    for (StructField field : schema.fields()) {
      renamed = renamed.add(name(renamed.size()), field.dataType());
    }
    return renamed;
  }

  /** Returns the first columns of such a frame under the names of a schema. */
  static Column[] named(StructType schema) {
    StructField[] fields = schema.fields();
    return IntStream.range(0, fields.length)
        .mapToObj(place -> column(place).as(fields[place].name(), fields[place].metadata()))
        .toArray(Column[]::new);
  }
}
