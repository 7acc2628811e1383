package hankelite.internal.io.tables;

import hankelite.internal.io.files.PartitionFolders;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Gives the rows that Spark decodes the value of a partition folder above their file. */
final class FolderValue implements UDF1<String, @Nullable Object> {
  private static final long serialVersionUID = 1;

  private final FolderColumn folder;
  private String file = "";
  private @Nullable Object value;

  private FolderValue(FolderColumn folder) {
    this.folder = folder;
  }

  static Column column(FolderColumn folder) {
    return functions
        .udf(new FolderValue(folder), folder.whole() ? DataTypes.LongType : DataTypes.StringType)
        .apply(functions.input_file_name());
  }

  @Override
  public @Nullable Object call(String name) {
    if (!name.equals(file)) {
      file = name;
      value =
          folder.cell(
              PartitionFolders.values(SparkSource.path(name)).getOrDefault(folder.name(), ""));
    }
    return value;
  }
}
