package hankelite.internal.time;

/** What a time's cell says that it is. */
public enum Scale {
  /** A number in no known unit. */
  NUMBER,
  /** A date or an instant, held as seconds since 1970. */
  DATE,
  /** A time of day with no date, or hours elapsed, held as seconds. */
  CLOCK
}
