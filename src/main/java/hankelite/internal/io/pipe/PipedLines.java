package hankelite.internal.io.pipe;

import hankelite.internal.io.text.Lines;
import hankelite.internal.schema.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.Text;

/**
 * The lines of a pipe. The answers so far are flushed before each read that could wait, and reading
 * ends once nobody takes them. Hadoop's reader of lines would wait for what follows a CR.
 */
final class PipedLines extends Lines {
  static final String NAME = "Standard input";

  private final Reader reader;
  private final PrintWriter answers;
  private final char[] buffer = new char[1 << 16];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private boolean afterReturn;
  private boolean onLine;
  private boolean again;
  private long offset = -1;

  PipedLines(InputStream in, Charset charset, PrintWriter answers) {
    super(charset);
    this.reader = new InputStreamReader(in, charset);
    this.answers = answers;
  }

  @Override
  public boolean next() {
    onLine = again ? onLine : advance();
    again = false;
    return onLine;
  }

  /** Makes {@link #next} stay once on this line, which was read to tell the format. */
  void repeat() {
    again = true;
  }

  private boolean advance() {
    line.setLength(0);
    offset++;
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

  @Override
  public String text() {
    if (line.length() > Limits.MAX_LINE_BYTES) {
      throw tooLong(line.toString());
    }
    return checked(line.toString());
  }

  @Override
  public Text utf8() {
    return new Text(text().getBytes(StandardCharsets.UTF_8));
  }

  /** The bytes are gone, so a U+FFFD is taken for the decoder's. */
  @Override
  protected boolean decodes() {
    return false;
  }

  /** Returns how many lines came before. */
  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long position() {
    return offset;
  }

  @Override
  public String describe(long position) {
    return NAME + ", line " + (position + 1);
  }

  @Override
  public void close() {}
}
