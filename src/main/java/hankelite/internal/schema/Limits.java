package hankelite.internal.schema;

/** The sizes past which input is refused. Each lies well above real use. */
public final class Limits {
  public static final int MAX_LINE_BYTES = 32 << 20;
  public static final int MAX_JSON_DEPTH = 32;
  public static final int MAX_COLUMNS = 20_000;
  public static final int MAX_SEQUENCE_LENGTH = 1_000_000;

  /** Levels of one categorical column. */
  public static final int MAX_CATEGORIES = 1_000;

  private Limits() {}
}
