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
public final class FileLines extends Lines {
  private static final int HEAD_BYTES = 1 << 20;

  private final FileRange piece;
  private final Configuration settings;
  private final ReadOptions options;
  private final Charset charset;
  private final LineReader reader;
  private final Text line = new Text();
  private long end;
  private long offset;
  private long following;

  public FileLines(FileRange piece, Configuration settings, ReadOptions options) {
    super(options.charset());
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
    try (var lines = new FileLines(FileRange.whole(file), settings, options)) {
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
    try (var lines = new FileLines(FileRange.whole(file), settings, options)) {
      while (lines.following < Source.offset(position) && lines.next()) {
        number++;
      }
    }
    return file.name() + ", line " + number;
  }

  @Override
  public boolean next() {
    return following <= end && advance();
  }

  @Override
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
      throw tooLong(decoded());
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

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long position() {
    return piece.file().position(offset);
  }

  @Override
  public Text utf8() {
    boolean plain =
        charset.equals(StandardCharsets.UTF_8)
            && (line.getLength() == 0
                || (line.getBytes()[0] > 0 && line.getBytes()[line.getLength() - 1] != 0));
    return plain ? line : new Text(text());
  }

  @Override
  public String text() {
    return checked(decoded());
  }

  private String decoded() {
    return new String(line.getBytes(), 0, line.getLength(), charset);
  }

  @Override
  protected boolean decodes() {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(line.getBytes(), 0, line.getLength()));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  @Override
  public String describe(long position) {
    return describe(piece.file(), settings, options, position);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }
}
