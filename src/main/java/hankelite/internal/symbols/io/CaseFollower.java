package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.streams.Follower;
import hankelite.internal.io.streams.Roles;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Follows the cases of a data frame that has one event a row.
 *
 * @param column the name of the struct that each row gains
 */
public record CaseFollower(CaseScores scores, Roles roles, String column) implements Follower {
  /**
   * A case up to this long keeps its events, so that another model can read them again. Taken up in
   * its middle, a normal case would alarm.
   */
  static final int EVENTS_KEPT = 1_000;

  public static Roles roles(SymbolColumns names) {
    return new Roles(
        List.of(Objects.requireNonNull(names.symbol())), names.id(), names.time(), names.reading());
  }

  /** Returns the symbol in a row with those roles. */
  public static String symbol(Cursor row) {
    String symbol = row.text(0);
    if (symbol.isEmpty()) {
      throw row.error(0, "the cell is blank. Fill it in or remove the row.");
    }
    return symbol;
  }

  @Override
  public StructType added() {
    return new StructType().add(column, scores.asked().eventType());
  }

  @Override
  public double step() {
    return 0;
  }

  @Override
  public Track track(String id, @Nullable Memory memory) {
    var track = new CaseTrack(scores);
    if (memory != null) {
      track.resume(id, memory);
    }
    return track;
  }

  private static final class CaseTrack implements Track {
    private final CaseScores scores;
    private final OpenCase running;

    /** All of the case's events, or none if they are too many. */
    private final List<String> events = new ArrayList<>();

    CaseTrack(CaseScores scores) {
      this.scores = scores;
      running = scores.newCase();
    }

    void resume(String id, Memory memory) {
      events.addAll(memory.symbols());
      try {
        running.restore(memory.state());
      } catch (HankeliteException ofAnotherModel) {
        running.after(events);
        if (events.isEmpty()) {
          LoggerFactory.getLogger("hankelite.ml")
              .warn(
                  "The model has changed, and the case '{}' has more than {} events. It is scored"
                      + " as if it began now.",
                  id,
                  EVENTS_KEPT);
        }
      }
    }

    @Override
    public Object[] next(Cursor row, Moment time) {
      String symbol = symbol(row);
      if (running.length() < EVENTS_KEPT) {
        events.add(symbol);
      } else {
        events.clear();
      }
      return new Object[] {scores.ofEvent(running, symbol)};
    }

    @Override
    public void stepBack() {
      // Times only order events, and the stray one did come before the next.
    }

    @Override
    public Object @Nullable [] end() {
      return scores.asked().open() || running.length() == 0
          ? null
          : new Object[] {scores.ofEnd(running)};
    }

    @Override
    public Memory memory() {
      return new Memory(running.save(), events);
    }
  }
}
