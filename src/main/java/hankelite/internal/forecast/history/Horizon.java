package hankelite.internal.forecast.history;

import java.io.Serializable;

/**
 * How far a forecast reaches, and the season, in rows. A season of 1 is none.
 *
 * @param season that of most ids
 * @param byCalendar whether the season is the time step's own, so that an id's open hours set it
 */
public record Horizon(int steps, int season, boolean byCalendar) implements Serializable {
  /** A channel whose held-out rows span so many forecasts is a long one. */
  private static final int LONG = 4;

  /** Returns where the held-out values of a channel begin: its latest fifth, or one horizon. */
  public int heldOutFrom(int length) {
    return length - Math.max(steps, length / 5);
  }

  /**
   * Returns where the values end that the early maps and effects are fitted to. A long channel
   * keeps another fifth from them, on which the blend learns how far they can be trusted.
   */
  public int earlyUntil(int length) {
    return length / 5 < LONG * steps ? heldOutFrom(length) : length - 2 * (length / 5);
  }
}
