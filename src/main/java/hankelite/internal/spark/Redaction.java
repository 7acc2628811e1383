package hankelite.internal.spark;

import java.util.regex.Pattern;

/** Keeps credentials that a user wrote into a URI out of messages and files. */
public final class Redaction {
  /** Reaches to the last {@code @}, since a secret key may hold slashes; a port is no password. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?<=:/)(/?)[^\\s/:@]*:(?!\\d{1,5}/)\\S*@");

  private static final Pattern LEADING_PASSWORD =
      Pattern.compile("[\\w+.-]+:/" + PASSWORD.pattern());

  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)([?&;][\\w.-]{0,40}(?:sig|signature|token|key|keyid|secret|password|credential"
              + "|delegation)=)[^\\s&;'\"]+");

  private Redaction() {}

  static boolean hasPassword(String uri) {
    return LEADING_PASSWORD.matcher(uri).lookingAt();
  }

  public static String of(String text) {
    return PARAMETER.matcher(PASSWORD.matcher(text).replaceAll("$1***@")).replaceAll("$1***");
  }
}
