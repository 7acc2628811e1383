package hankelite.internal.io.text;

import hankelite.HankeliteException;
import hankelite.internal.io.files.Source;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/** Refuses XML and HTML, whose tags would otherwise pass for words or cells. */
final class Markup {
  private static final int SEARCHED_BYTES = 1 << 12;
  private static final Pattern NAME = Pattern.compile("(?is).*\\.(xml|xes|mxml|html?)");
  private static final Pattern TAG_FIRST = Pattern.compile("[\\s\uFEFF]*+<");

  /** Bare tags prove nothing: sentences start with {@code <s>}, and headers with {@code <DATE>}. */
  private static final Pattern SIGNS =
      Pattern.compile(
          "(?i)<\\?xml|<!--|<!doctype|<[\\w:.-]++\\s++[\\w:.-]++\\s*+=\\s*+[\"']"
              + "|</(?!s>)[\\w:.-]++>\\s*+</[\\w:.-]++>|<log>\\s*+<trace>");

  private Markup() {}

  /** Looks at the start of a file, and returns a stream that is still there. */
  static InputStream refuse(InputStream start, Source file, Charset charset) throws IOException {
    var in = new BufferedInputStream(start, SEARCHED_BYTES);
    try {
      in.mark(SEARCHED_BYTES);
      String text = new String(in.readNBytes(SEARCHED_BYTES), charset);
      in.reset();
      if (TAG_FIRST.matcher(text).lookingAt()
          && (NAME.matcher(Source.unpackedName(file.name())).matches()
              || SIGNS.matcher(text).find())) {
        throw HankeliteException.badData(
            "%s is XML or HTML, which cannot be read as text. Export it as CSV. If it is an XES"
                + " log, end its name in .xes, leave out --format, and give no other kind of"
                + " input.",
            file.name());
      }
      return in;
    } catch (IOException | HankeliteException e) {
      in.close();
      throw e;
    }
  }
}
