package hankelite.internal.io.text;

import hankelite.HankeliteException;
import hankelite.internal.schema.Limits;
import java.nio.charset.Charset;
import org.apache.hadoop.io.Text;

/** Lines of text, from a piece of a file or from a pipe. What is no text is refused here. */
public abstract class Lines implements AutoCloseable {
  /** A line and its {@link #offset}. */
  public record Line(long offset, String text) {}

  private final Charset encoding;

  protected Lines(Charset encoding) {
    this.encoding = encoding;
  }

  /** Moves to the next line, and says whether there is one. */
  public abstract boolean next();

  /** Returns where the line starts: a number that is 0 for the first, and grows. */
  public abstract long offset();

  /** Returns a key that increases in input order, which {@link #describe} can name. */
  public abstract long position();

  /** Names the input and the line of a position. */
  public abstract String describe(long position);

  /** Returns the line without a byte order mark. */
  public abstract String text();

  /** Returns the same as UTF-8, valid until the next line is read. */
  public abstract Text utf8();

  /** Lets {@link #next} go on past a piece of a file, to see what follows it. */
  void extendToEnd() {}

  /** Says whether the line's bytes are all in the encoding, so that any U+FFFD is its own. */
  protected abstract boolean decodes();

  /** Returns a line as it was decoded, but for a byte order mark, and refuses what is no text. */
  protected final String checked(String text) {
    if (text.indexOf('\0') >= 0 || (text.indexOf('\uFFFD') >= 0 && !decodes())) {
      refuseLostBytes(text);
      throw error(
          "this is not "
              + encoding
              + " text. Name the file's encoding with --encoding, such as windows-1252 or UTF-16."
              + " Save a workbook as CSV, and unpack a .zip or .tar.");
    }
    // Files that were joined end to end have a byte order mark on later lines too.
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Returns the refusal of a line that is too long, given its start. */
  protected final HankeliteException tooLong(String start) {
    refuseLostBytes(start);
    return error(
        "the line is longer than the limit of "
            + (Limits.MAX_LINE_BYTES >> 20)
            + " MiB. Put each row or sequence on its own line.");
  }

  /** Refuses a line that is text but for one run of zeros. UTF-16 and binary files have many. */
  private void refuseLostBytes(String line) {
    int start = line.indexOf('\0');
    int zeros = line.lastIndexOf('\0') + 1 - start;
    if (start >= 0
        && (offset() > 0 || zeros > Integer.BYTES)
        && line.chars().skip(start).limit(zeros).allMatch(c -> c == 0)
        && line.indexOf('\uFFFD') < 0) {
      throw error(
          "the text gives way to NUL bytes here, as after a power cut or a broken copy. Copy the"
              + " file again, or delete this line.");
    }
  }

  public final HankeliteException error(String problem) {
    return HankeliteException.badData("%s: %s", describe(position()), problem);
  }

  @Override
  public abstract void close();
}
