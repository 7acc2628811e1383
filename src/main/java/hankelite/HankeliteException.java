package hankelite;

import java.util.Locale;

/** A failure that the user can fix. The message says what failed and what to change. */
public final class HankeliteException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, which decides the exit code of the command line. */
  public enum Kind {
    /** Settings that are out of range or contradict each other. */
    USAGE,
    /** Data or a file that cannot be used, or a limit that was passed. */
    BAD_DATA,
    /** A quality gate failed or a simulation diverged. */
    QUALITY
  }

  private final Kind kind;

  private HankeliteException(Kind kind, String format, Object[] arguments) {
    super(String.format(Locale.ROOT, format, arguments));
    this.kind = kind;
  }

  /** Returns a {@link Kind#USAGE} failure, with a message as by {@link String#format}. */
  public static HankeliteException usage(String format, Object... arguments) {
    return new HankeliteException(Kind.USAGE, format, arguments);
  }

  /** Returns a {@link Kind#BAD_DATA} failure, with a message as by {@link String#format}. */
  public static HankeliteException badData(String format, Object... arguments) {
    return new HankeliteException(Kind.BAD_DATA, format, arguments);
  }

  /** Returns a {@link Kind#QUALITY} failure, with a message as by {@link String#format}. */
  public static HankeliteException quality(String format, Object... arguments) {
    return new HankeliteException(Kind.QUALITY, format, arguments);
  }

  /** Returns what went wrong. */
  public Kind kind() {
    return kind;
  }
}
