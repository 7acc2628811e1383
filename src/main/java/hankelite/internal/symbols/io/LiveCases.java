package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.LiveModel.Memory;
import hankelite.internal.io.follow.LiveModel.Track;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import hankelite.model.CaseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model of symbols, as it scores cases that come one event a row. A row gains one struct. */
public record LiveCases(CaseScores scores, Roles roles) implements LiveModel {
  /**
   * A case up to this long keeps its events, so that another model can read them again. Taken up in
   * its middle, a normal case would alarm.
   */
  static final int EVENTS_KEPT = 1_000;

  /** Returns the roles among some columns: the symbol, and then the inputs. */
  public static Roles roles(SymbolColumns names, List<String> columns) {
    Stream<String> inputs =
        names.options().inputs().stream()
            .map(input -> EventCells.column(input, name -> Names.find(columns, name) >= 0));
    return new Roles(
        Stream.concat(Stream.of(Objects.requireNonNull(names.symbol())), inputs).toList(),
        names.id(),
        names.time(),
        names.reading());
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
    return new CaseTrack(scores, roles, warn);
  }

  private static final class CaseTrack implements Track {
    private final CaseScores scores;
    private final Roles roles;
    private final EventCells cells;
    private final OpenCase running;
    private final Consumer<String> warn;

    /** All of the case's events as they are stored, or none if they are too many. */
    private final List<String> events = new ArrayList<>();

    CaseTrack(CaseScores scores, Roles roles, Consumer<String> warn) {
      this.roles = roles;
      this.cells = new EventCells(scores.learned().inputs());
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
        replay();
        if (events.isEmpty()) {
          warn.accept(
              ("The model has changed, and the case '%s' has more than %d events. It is scored as"
                      + " if it began now.")
                  .formatted(id, EVENTS_KEPT));
        }
      }
    }

    @Override
    public Object[] next(Cursor row, Moment time) {
      double seconds = scores.learned().durations() ? time.value() : Double.NaN;
      CaseEvent event = cells.event(symbol(row), seconds, input -> row.value(1 + input));
      Double now = scores.asked().now();
      if (now != null && seconds > now) {
        throw row.error(
            roles.timePlace(),
            "the event is later than now. Set a later time, or filter the row out.");
      }
      if (running.isTimed() && seconds < running.lastTime()) {
        forgetStrays(seconds);
      }
      if (running.length() < EVENTS_KEPT) {
        events.add(StoredEvent.write(event));
      } else {
        events.clear();
      }
      return new Object[] {scores.ofEvent(running, event)};
    }

    /**
     * The case goes on from before a stray time. Its events did come, so they move to this time.
     */
    private void forgetStrays(double time) {
      if (events.isEmpty()) {
        warn.accept(
            "A case of more than %d events had a stray time. It is scored as if it began now."
                .formatted(EVENTS_KEPT));
      }
      events.replaceAll(
          stored -> {
            CaseEvent event = StoredEvent.read(stored);
            return StoredEvent.write(
                new CaseEvent(event.symbol(), Math.min(time, event.time()), event.inputs()));
          });
      replay();
    }

    private void replay() {
      running.afterEvents(events.stream().map(StoredEvent::read).toList());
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
