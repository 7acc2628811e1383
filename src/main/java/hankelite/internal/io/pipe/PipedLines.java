package hankelite.internal.io.pipe;

import hankelite.HankeliteException;
import hankelite.internal.io.text.Lines;
import hankelite.internal.schema.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;

/**
 * The lines of a pipe. The answers so far are flushed before each read that could wait, and reading
 * ends once nobody takes them.
 */
final class PipedLines {
  static final String NAME = "Standard input";

  private final Reader reader;
  private final Charset charset;
  private final PrintWriter answers;
  private final char[] buffer = new char[1 << 16];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private boolean afterReturn;
  private long number;

  PipedLines(InputStream in, Charset charset, PrintWriter answers) {
    this.reader = new InputStreamReader(in, charset);
    this.charset = charset;
    this.answers = answers;
  }

  /** Moves to the next line, and says whether there is one. */
  boolean next() {
    line.setLength(0);
    number++;
    while (at < end || fill()) {
      char c = buffer[at++];
      boolean endsLastLine = afterReturn && c == '\n';
      afterReturn = c == '\r';
      if (!endsLastLine && (c == '\n' || c == '\r')) {
        return true;
      }
      if (!endsLastLine && line.length() <= Limits.MAX_LINE_BYTES) {
        line.append(c);
      }
    }
    return !line.isEmpty() && !answers.checkError();
  }

  private boolean fill() {
    try {
      at = 0;
      // Checking flushes.
      end = answers.checkError() ? 0 : Math.max(0, reader.read(buffer));
      return end > 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the line without a byte order mark, and refuses one that is not text. */
  String text() {
    if (line.length() > Limits.MAX_LINE_BYTES) {
      throw error(
          "the line is longer than the limit of "
              + (Limits.MAX_LINE_BYTES >> 20)
              + " MiB. Put each row on its own line.");
    }
    String text = line.toString();
    if (Lines.hasLostBytes(text, number == 1)) {
      throw error(Lines.LOST_BYTES);
    }
    if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
      throw error(
          "this is not "
              + charset
              + " text. Name its encoding with --encoding, such as windows-1252 or UTF-16, and"
              + " unpack any archive.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  long number() {
    return number;
  }

  String describe() {
    return NAME + ", line " + number;
  }

  HankeliteException error(String problem) {
    return HankeliteException.badData("%s: %s", describe(), problem);
  }
}
