package hankelite.internal.io.text;

import hankelite.HankeliteException;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/**
 * The lines of one piece of a file. As in Hadoop, a piece owns the lines that start after its first
 * byte and no later than its end, so any cuts give each line to exactly one piece.
 */
public final class Lines implements AutoCloseable {
  public static final String LOST_BYTES =
      "the text gives way to NUL bytes here, as after a power cut or a broken copy. Copy the file"
          + " again, or delete this line.";

  private static final int HEAD_BYTES = 1 << 20;

  /** A line and the offset of its first byte. */
  public record Line(long offset, String text) {}

  private final FileRange piece;
  private final Configuration settings;
  private final ReadOptions options;
  private final Charset charset;
  private final LineReader reader;
  private final Text line = new Text();
  private long end;
  private long offset;
  private long following;

  public Lines(FileRange piece, Configuration settings, ReadOptions options) {
    this.piece = piece;
    this.end = piece.end();
    this.settings = settings;
    this.options = options;
    boolean plain = Source.hasPlainLineEnds(options);
    this.charset = plain ? options.charset() : StandardCharsets.UTF_8;
    try {
      InputStream in = piece.file().open(settings, piece.start());
      if (!plain) {
        in =
            new ReaderInputStream(
                new InputStreamReader(in, options.charset().newDecoder()), charset);
      }
      if (piece.start() == 0) {
        in = Markup.refuse(in, piece.file(), charset);
      }
      this.reader = new LineReader(in, 1 << 16);
      // The line that is under way belongs to the piece before, which also checks its length.
      this.following =
          piece.start() == 0 ? 0 : piece.start() + reader.readLine(line, 0, Integer.MAX_VALUE);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Returns a file's first lines. */
  public static List<Line> head(
      Source file, Configuration settings, ReadOptions options, int count) {
    var head = new ArrayList<Line>();
    try (var lines = new Lines(FileRange.whole(file), settings, options)) {
      while (head.size() < count
          && (lines.following < HEAD_BYTES || head.size() < 2)
          && lines.next()) {
        head.add(new Line(lines.offset, lines.text()));
      }
    }
    return head;
  }

  /** Names a position's file and line. It reads up to there, so it is for errors only. */
  public static String describe(
      Source file, Configuration settings, ReadOptions options, long position) {
    long number = 1;
    try (var lines = new Lines(FileRange.whole(file), settings, options)) {
      while (lines.following < Source.offset(position) && lines.next()) {
        number++;
      }
    }
    return file.name() + ", line " + number;
  }

  public boolean next() {
    return following <= end && advance();
  }

  /** Lets {@link #next} go on past the piece, to see what follows it. */
  void extendToEnd() {
    end = Long.MAX_VALUE;
  }

  private boolean advance() {
    offset = following;
    try {
      following += reader.readLine(line, Limits.MAX_LINE_BYTES + 1, Limits.MAX_LINE_BYTES + 2);
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (line.getLength() > Limits.MAX_LINE_BYTES) {
      refuseZeros(new String(line.getBytes(), 0, line.getLength(), charset));
      throw error(
          "the line is longer than the limit of "
              + (Limits.MAX_LINE_BYTES >> 20)
              + " MiB. Put each row or sequence on its own line.");
    }
    return following > offset;
  }

  private HankeliteException unreadable(IOException cause) {
    return cause instanceof CharacterCodingException
        ? HankeliteException.badData(
            "%s is not %s text. Name its encoding with --encoding.",
            piece.file().name(), options.charset())
        : piece.file().unreadable(cause);
  }

  public long offset() {
    return offset;
  }

  public long position() {
    return piece.file().position(offset);
  }

  /** Returns the line as UTF-8 without a byte order mark, valid until the next line is read. */
  public Text utf8() {
    boolean plain =
        charset.equals(StandardCharsets.UTF_8)
            && (line.getLength() == 0
                || (line.getBytes()[0] > 0 && line.getBytes()[line.getLength() - 1] != 0));
    return plain ? line : new Text(text());
  }

  public String text() {
    String text = new String(line.getBytes(), 0, line.getLength(), charset);
    if (text.indexOf('\0') >= 0 || (text.indexOf('\uFFFD') >= 0 && !decodes())) {
      refuseZeros(text);
      throw error(
          "this is not "
              + options.charset()
              + " text. Name the file's encoding with --encoding, such as windows-1252 or UTF-16."
              + " Save a workbook as CSV, and unpack a .zip or .tar.");
    }
    // Files that were joined end to end have a byte order mark on later lines too.
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private void refuseZeros(String text) {
    if (hasLostBytes(text, offset == 0)) {
      throw error(LOST_BYTES);
    }
  }

  /** Says whether a line is text but for one run of zeros. UTF-16 and binary files have many. */
  public static boolean hasLostBytes(String line, boolean first) {
    int start = line.indexOf('\0');
    int zeros = line.lastIndexOf('\0') + 1 - start;
    return start >= 0
        && (!first || zeros > Integer.BYTES)
        && line.chars().skip(start).limit(zeros).allMatch(c -> c == 0)
        && line.indexOf('\uFFFD') < 0;
  }

  private boolean decodes() {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(line.getBytes(), 0, line.getLength()));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  public String describe(long position) {
    return describe(piece.file(), settings, options, position);
  }

  public HankeliteException error(String problem) {
    return HankeliteException.badData("%s: %s", describe(position()), problem);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }
}
