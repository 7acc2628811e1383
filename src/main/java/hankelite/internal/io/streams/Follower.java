package hankelite.internal.io.streams;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.time.Moment;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A model, as it follows the rows of one id after another. */
public interface Follower extends Serializable {
  /**
   * What a model remembers of one id, as a checkpoint holds it.
   *
   * @param state what only the model that wrote it can read
   * @param symbols what any other model can use as well
   */
  @SuppressWarnings("ArrayRecordComponent") // Memories are never compared.
  record Memory(byte[] state, List<String> symbols) {}

  /** The model's state for one id. */
  interface Track {
    /**
     * Reads the next row, and returns a cell for each added column. At an invalid row it throws a
     * {@link HankeliteException}, and stays as it was.
     */
    @Nullable Object[] next(Cursor row, Moment time);

    /** Hears that the next row goes on from before the latest ones, whose times were wrong. */
    void stepBack();

    /** Returns the cells of one more row after the id's last, if there is to be one. */
    @Nullable Object @Nullable [] end();

    Memory memory();
  }

  Roles roles();

  /** Returns the columns that each row gains. */
  StructType added();

  /** Returns the usual time between an id's rows, or 0 if they come at no steady rate. */
  double step();

  /**
   * Starts an id, or goes on with one, perhaps from the memory of another model. The track holds
   * until the next call.
   */
  Track track(String id, @Nullable Memory memory);
}
