package hankelite.internal.time;

/** How much a job relies on times, which decides how odd they may be. */
public enum TimeUse {
  /** They only order rows, as those of events do. */
  ORDER,
  /** Their steps show gaps, as those of a series do. */
  STEPS,
  /** Rows are made for steps that have none, as in forecasts and by {@code prepare}. */
  GRID
}
