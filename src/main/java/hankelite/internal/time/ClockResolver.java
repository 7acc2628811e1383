package hankelite.internal.time;

import java.io.Serializable;

/** Says which of the times at which a clock shows the same is the one that a row means. */
@FunctionalInterface
public interface ClockResolver extends Serializable {
  /** For times that leave nothing open. */
  ClockResolver FIRST = (id, time, position) -> time;

  Moment settle(String id, Moment time, long position);
}
