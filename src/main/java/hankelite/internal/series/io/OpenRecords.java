package hankelite.internal.series.io;

import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.LiveTimes;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Lets one runner follow many records whose rows are interleaved, by keeping the state of each.
 * Past a bound on memory, it forgets the record that has been silent longest. Not thread-safe.
 */
final class OpenRecords {
  /** About what an entry takes beside its state and its id. */
  private static final int ENTRY_BYTES = 224;

  /** These states never leave the process, so they need no real checksum of their model. */
  private static final long ONE_MODEL = 0;

  private final RowRunner runner;
  private final long maxBytes;
  private final Map<String, byte[]> waiting = new LinkedHashMap<>();
  private final Map<String, LiveTimes> times = new HashMap<>();
  private final double step;
  private String current = "";
  private long bytes;
  private boolean forgot;

  OpenRecords(RowRunner runner, double step, long maxBytes) {
    this.step = step;
    this.runner = runner;
    this.maxBytes = maxBytes;
  }

  /** Returns the runner, in the state that a record's last row left. */
  RowRunner of(String id) {
    if (!id.equals(current)) {
      byte[] state = take(id);
      keep(current, runner.save(ONE_MODEL));
      if (!runner.restore(state, ONE_MODEL)) {
        runner.restart(0);
      }
      current = id;
    }
    return runner;
  }

  /** Returns the times of the record that was last asked for. */
  LiveTimes times() {
    return times.computeIfAbsent(current, id -> new LiveTimes(step));
  }

  /** Starts that record again. */
  void restart() {
    runner.restart(0);
    times.remove(current);
  }

  private byte[] take(String id) {
    byte[] state = waiting.remove(id);
    bytes -= state == null ? 0 : size(id, state);
    return state == null ? new byte[0] : state;
  }

  private void keep(String id, byte[] state) {
    waiting.put(id, state);
    bytes += size(id, state);
    for (Iterator<Map.Entry<String, byte[]>> oldest = waiting.entrySet().iterator();
        bytes > maxBytes;
        oldest.remove()) {
      Map.Entry<String, byte[]> entry = oldest.next();
      bytes -= size(entry.getKey(), entry.getValue());
      times.remove(entry.getKey());
      forgot = true;
    }
  }

  private static long size(String id, byte[] state) {
    return ENTRY_BYTES + 2L * id.length() + state.length;
  }

  boolean hasForgotten() {
    return forgot;
  }
}
