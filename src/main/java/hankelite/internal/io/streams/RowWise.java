package hankelite.internal.io.streams;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.io.tables.Table;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Work on one row at a time, which keeps no state and so suits any data frame. */
public final class RowWise {
  private static final String OUTCOME = "outcome";

  /** Computes a cell from another, and throws a {@link HankeliteException} at an invalid one. */
  @FunctionalInterface
  public interface CellFunction extends Serializable {
    @Nullable Object apply(@Nullable Object cell);
  }

  /** Reads a row, and throws a {@link HankeliteException} if it is invalid. */
  @FunctionalInterface
  public interface Check extends Serializable {
    void read(Cursor row);
  }

  private RowWise() {}

  /** Returns a frame with one more column, computed from the one named {@code input}. */
  public static Dataset<Row> adding(
      Dataset<?> frame, String input, StructField output, CellFunction function, Policy policy) {
    if (policy == Policy.ERROR) {
      UDF1<Object, Object> plain = function::apply;
      return frame.withColumn(
          output.name(), functions.udf(plain, output.dataType()).apply(Table.column(frame, input)));
    }
    var invalid = new InvalidRows(policy);
    Column cell = Positional.column(Table.place(frame.schema(), input));
    Dataset<Row> tried =
        attempt(frame, cell, output.dataType(), function, invalid)
            .withColumn(Positional.name(frame.columns().length), outcome("value"));
    return invalid.settle(tried, outcome("problem"), Positional.named(frame.schema().add(output)));
  }

  /** Returns the rows that have an id and a time, and that pass a check. */
  public static Dataset<Row> valid(Dataset<?> frame, Roles roles, Check check) {
    var cells = new RowCells(roles, frame.schema());
    return passing(
        frame,
        cells.struct(),
        struct -> {
          Cursor row = cells.of((Row) Objects.requireNonNull(struct));
          roles.id(row);
          roles.time(row);
          check.read(row);
          return null;
        });
  }

  /** Returns the rows whose cell in one column a function takes. */
  public static Dataset<Row> valid(Dataset<?> frame, String input, CellFunction read) {
    return passing(frame, Positional.column(Table.place(frame.schema(), input)), read);
  }

  private static Dataset<Row> passing(Dataset<?> frame, Column cell, CellFunction read) {
    var invalid = new InvalidRows(Policy.SKIP);
    CellFunction discarding =
        value -> {
          read.apply(value);
          return null;
        };
    return invalid.settle(
        attempt(frame, cell, DataTypes.BooleanType, discarding, invalid),
        outcome("problem"),
        Positional.named(frame.schema()));
  }

  private static Column outcome(String field) {
    return functions.col(OUTCOME).getField(field);
  }

  private static Dataset<Row> attempt(
      Dataset<?> frame, Column cell, DataType result, CellFunction function, InvalidRows invalid) {
    UDF1<Object, Row> guarded =
        value -> {
          try {
            return RowFactory.create(function.apply(value), null);
          } catch (HankeliteException e) {
            return RowFactory.create(null, invalid.report(e));
          }
        };
    StructType type = new StructType().add("value", result).add("problem", DataTypes.StringType);
    // Spark would run a deterministic function once for the filter and again for the value.
    return Positional.of(frame)
        .withColumn(OUTCOME, functions.udf(guarded, type).asNondeterministic().apply(cell));
  }
}
