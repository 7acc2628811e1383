package hankelite.internal.schema;

import hankelite.HankeliteException;

/** The sizes past which input is refused. Each lies well above real use. */
public final class Limits {
  public static final int MAX_LINE_BYTES = 32 << 20;
  public static final int MAX_JSON_DEPTH = 32;
  public static final int MAX_XML_DEPTH = 64;
  public static final int MAX_COLUMNS = 20_000;
  public static final int MAX_SKIPPED_ROWS = 1_000;
  public static final int MAX_SEQUENCE_LENGTH = 1_000_000;

  /** Events of one case, in a fit with durations or inputs. */
  public static final int MAX_CONTEXT_EVENTS = 100_000;

  /** The share of values that an interval may be asked to hold. */
  public static final double HIGHEST_LEVEL = 0.999;

  /** Levels of one categorical column. */
  public static final int MAX_CATEGORIES = 1_000;

  public static final int MAX_SYMBOLS = 10_000;

  /** Tags that {@code prepare} makes columns of. */
  public static final int MAX_TAGS = 5_000;

  /** Rows and cells that {@code prepare} writes from any input. A large one may give more. */
  public static final long MAX_INTERVALS = 5_000_000;

  public static final long MAX_CELLS = 500_000_000;
  public static final long INTERVALS_PER_ROW = 20;

  /** Transition weights of one automaton: d·n². */
  public static final int MAX_WEIGHTS = 1 << 24;

  /** Time steps of one id that is forecast. */
  public static final int MAX_HISTORY = 5_000_000;

  /** Rows of a forecast, and of its season. */
  public static final int MAX_STEPS = 1_500;

  public static final int MAX_SEASON = 1_500;

  /** Inputs of a forecast or of events, and the levels of all of a forecast's that hold text. */
  public static final int MAX_KNOWN_INPUTS = 50;

  public static final int MAX_KNOWN_LEVELS = 200;

  private Limits() {}

  /** Refuses an automaton past the limits, before it is allocated. */
  public static void checkAutomaton(long symbols, long states) {
    if (symbols > MAX_SYMBOLS || (double) Math.max(1, symbols) * states * states > MAX_WEIGHTS) {
      throw HankeliteException.badData(
          "An automaton with %d states and %d symbols is past the limit of %d symbols and %d"
              + " weights (symbols × states²). Use fewer states or symbols.",
          states, symbols, MAX_SYMBOLS, MAX_WEIGHTS);
    }
  }

  public static void requireLevel(double level) {
    if (!(level > 0 && level <= HIGHEST_LEVEL)) {
      throw HankeliteException.usage(
          "The level of an interval must be above 0 and at most 0.999, such as 0.95, and not %s.",
          level);
    }
  }
}
