package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A model of symbols, as it scores cases that come one event a row. A row gains one struct. */
public record LiveCases(CaseScores scores, Roles roles) implements LiveModel {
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
  public double step() {
    return 0;
  }

  @Override
  public Track track(Consumer<String> warn) {
    return new CaseTrack(scores, warn);
  }

  private static final class CaseTrack implements Track {
    private final CaseScores scores;
    private final OpenCase running;
    private final Consumer<String> warn;

    /** All of the case's events, or none if they are too many. */
    private final List<String> events = new ArrayList<>();

    CaseTrack(CaseScores scores, Consumer<String> warn) {
      this.scores = scores;
      this.running = scores.newCase();
      this.warn = warn;
    }

    @Override
    public void start(String id, @Nullable Memory memory) {
      running.reset();
      events.clear();
      if (memory != null) {
        resume(id, memory);
      }
    }

    private void resume(String id, Memory memory) {
      events.addAll(memory.symbols());
      try {
        running.restore(memory.state());
      } catch (HankeliteException ofAnotherModel) {
        running.after(events);
        if (events.isEmpty()) {
          warn.accept(
              ("The model has changed, and the case '%s' has more than %d events. It is scored as"
                      + " if it began now.")
                  .formatted(id, EVENTS_KEPT));
        }
      }
    }

    /** Times only order events, so a stray one changes nothing: its event did come before. */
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
    public Object @Nullable [] end() {
      return scores.asked().open() || running.length() == 0
          ? null
          : new Object[] {scores.ofEnd(running)};
    }

    @Override
    public Memory memory() {
      return new Memory(running.save(), List.copyOf(events));
    }
  }
}
