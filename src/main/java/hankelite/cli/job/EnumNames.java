package hankelite.cli.job;

import java.util.Locale;

/** Constants as users type them. */
public final class EnumNames {
  private EnumNames() {}

  /** Returns {@code least-squares} for {@code LEAST_SQUARES}. */
  public static String of(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
