package hankelite.internal.io.pipe;

import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.Follower;
import hankelite.internal.io.follow.Follower.Answer;
import hankelite.internal.io.follow.Follower.Reason;
import hankelite.internal.io.follow.Follower.Refused;
import hankelite.internal.io.follow.Follower.Scored;
import hankelite.internal.io.follow.Follower.State;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The states of a pipe's ids, whose rows are interleaved. A pipe has no timeout as a stream has. It
 * forgets the id that has been silent longest once memory is full, and one whose rows stay late.
 */
final class OpenIds {
  /** After so many late rows of an id in a row, it is the time before them that was wrong. */
  private static final int LATE_ROWS = 100;

  /** About what an entry takes beside its state and its id. */
  private static final int ENTRY_BYTES = 224;

  private record Waiting(State state, int lateRows) {}

  private final Roles roles;
  private final Follower follower;
  private final Consumer<String> warn;
  private final long maxBytes;
  private final Map<String, Waiting> waiting = new LinkedHashMap<>();
  private @Nullable String current;
  private int lateRows;
  private long bytes;
  private boolean forgot;

  OpenIds(LiveModel model, long maxBytes, Consumer<String> warn) {
    this.roles = model.roles();
    this.follower = new Follower(model, warn);
    this.maxBytes = maxBytes;
    this.warn = warn;
  }

  /** Answers a row from the state that the last one of its id left. */
  Answer answer(Cursor row) {
    String id = roles.id(row);
    if (!id.equals(current)) {
      turnTo(id);
      forgetLongestSilent(row);
    }
    Answer answer = follower.answer(row, Double.NaN);
    if (answer instanceof Refused refused
        && refused.reason() == Reason.LATE
        && ++lateRows > LATE_ROWS) {
      warn.accept(
          "%s: %d rows of this record in a row were late, so it starts again from here."
              .formatted(row.where(), LATE_ROWS));
      follower.start(id, null);
      answer = follower.answer(row, Double.NaN);
    }
    lateRows = answer instanceof Scored ? 0 : lateRows;
    return answer;
  }

  private void turnTo(String id) {
    State left = follower.state();
    if (current != null && left != null) {
      waiting.put(current, new Waiting(left, lateRows));
      bytes += size(current, left);
    }
    Waiting found = waiting.remove(id);
    bytes -= found == null ? 0 : size(id, found.state);
    lateRows = found == null ? 0 : found.lateRows;
    follower.start(id, found == null ? null : found.state);
    current = id;
  }

  private void forgetLongestSilent(Cursor row) {
    if (bytes > maxBytes && !forgot) {
      forgot = true;
      warn.accept(
          row.where()
              + ": the ids fill a quarter of the heap, so the longest silent one starts again.");
    }
    for (Iterator<Map.Entry<String, Waiting>> oldest = waiting.entrySet().iterator();
        bytes > maxBytes;
        oldest.remove()) {
      Map.Entry<String, Waiting> entry = oldest.next();
      bytes -= size(entry.getKey(), entry.getValue().state);
    }
  }

  private static long size(String id, State state) {
    return ENTRY_BYTES + 2L * id.length() + state.bytes().length;
  }
}
