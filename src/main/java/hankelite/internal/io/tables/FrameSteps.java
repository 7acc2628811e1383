package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.BadCell;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.io.cells.TypedValues;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Reads a data frame's cell as the steps of a sequence, by the rules of {@link Cursor#numbers}. */
public final class FrameSteps implements Serializable {
  private static final long serialVersionUID = 1;

  private final String column;
  private final DataType type;
  private transient @Nullable Function1<Object, Object> toInternal;

  public FrameSteps(String column, DataType type) {
    this.column = column;
    this.type = type;
  }

  /** Refuses a column that cannot hold sequences. */
  public static void check(String column, DataType type) {
    if (!TypedValues.isList(type)) {
      throw HankeliteException.badData(
          "The column %s has the type %s. A sequence is an array of steps, each an array of numbers"
              + " or a vector.",
          Names.quote(column), type.simpleString());
    }
  }

  /** Returns a cell that is not null, as a user-defined function gets it, with shape [steps, d]. */
  public double[][] read(Object cell) {
    if (toInternal == null) {
      toInternal = CatalystTypeConverters.createToCatalystConverter(type);
    }
    var numbers = new NumberList();
    try {
      TypedValues.list(
          new GenericInternalRow(new Object[] {toInternal.apply(cell)}), 0, type, numbers);
    } catch (BadCell e) {
      throw HankeliteException.badData(
          "A sequence in the column %s %s", Names.quote(column), e.problem);
    }
    var steps = new double[numbers.rows()][];
    Arrays.setAll(
        steps,
        t -> Arrays.copyOfRange(numbers.values(), t * numbers.width(), (t + 1) * numbers.width()));
    return steps;
  }
}
