package hankelite.internal.forecast.proposals;

/** The values that a forecast is made in. */
public enum Domain {
  PLAIN,
  /** For positive values, whose seasons and errors often grow with their level. */
  LOGARITHMS
}
