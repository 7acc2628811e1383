package hankelite.internal.series.steps;

/**
 * Where the filter of a state-space model starts afresh, so that partitions change nothing. Each
 * period of rows is served by a copy that began an overlap before it.
 */
public final class Restarts {
  public static final int PERIOD = 768;
  public static final int OVERLAP = 256;

  /** The most rows before a row that what is carried to it depends on. */
  public static final int LOOK_BACK = PERIOD + OVERLAP;

  private Restarts() {}

  /** Says whether the next period's copy reads a row of a record too. */
  public static boolean overlaps(long ordinal) {
    return ordinal % PERIOD >= PERIOD - OVERLAP;
  }

  /** Says whether that copy takes over at a row. */
  public static boolean takesOver(long ordinal) {
    return ordinal > 0 && ordinal % PERIOD == 0;
  }
}
