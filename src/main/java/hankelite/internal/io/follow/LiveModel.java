package hankelite.internal.io.follow;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.time.Moment;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a kind of model gives a {@link Follower}, so as to run on pipes, data frames and streams.
 */
public interface LiveModel extends Serializable {
  /**
   * What a model remembers of one id.
   *
   * @param state what only the model that wrote it can read
   * @param symbols what any other model can use as well
   */
  @SuppressWarnings("ArrayRecordComponent") // Memories are never compared.
  record Memory(byte[] state, List<String> symbols) {}

  /** The model at work on one id after another. Not thread-safe. */
  interface Track {
    /** Starts an id, or goes on with one, perhaps from the memory of another model. */
    void start(String id, @Nullable Memory memory);

    /**
     * Scores the id's next row, and returns the cells that it gains. At an invalid row it throws a
     * {@link HankeliteException}, and stays as it was.
     */
    @Nullable Object[] next(Cursor row, Moment time);

    /** Returns the cells of one more row after the id's last, if there is to be one. */
    @Nullable Object @Nullable [] end();

    Memory memory();
  }

  Roles roles();

  /** Returns the usual time between an id's rows, or 0 if they come at no steady rate. */
  double step();

  Track track(Consumer<String> warn);
}
