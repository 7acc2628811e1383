package hankelite.internal.symbols.io;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.tables.Table;
import hankelite.internal.time.Direction;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeRange;
import hankelite.internal.time.TimeUse;
import java.io.Serializable;

/** What the times of some of a log's events show. */
record LogTimes(TimeRange range, Direction direction) implements Serializable {
  /** Which events are left out, and whether those with equal times count from the last. */
  record Verdict(Strays strays, boolean reversesTies) implements Serializable {
    static final Verdict NONE = new Verdict(Strays.NONE, false);
  }

  LogTimes() {
    this(new TimeRange(), new Direction());
  }

  void merge(LogTimes later) {
    range.merge(later.range);
    direction.merge(later.direction);
  }

  /** Judges the times of a whole log, and tells the user what follows from them. */
  Verdict judge(Table log, String id, String time) {
    Progress progress = log.engine().progress();
    return new Verdict(
        log.timeline(id, time).times(range, 0).check(TimeUse.ORDER, progress::warn),
        direction.reversesTies(progress));
  }
}
