package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.text.LineCursor;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolColumns.Format;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses one partition of files with a sequence on each line, PAutomaC's among them. */
public final class SymbolLines implements Iterators.Source<SymbolLines.Block> {
  static final long NO_HEADER = -1;
  private static final int MAX_DIGITS = 18;

  /** How far into a line of a log its time may stand, as it does after a web server's client. */
  private static final int STAMP_WORDS = 6;

  /** A time of day, and no part of a hardware address; or the six digits of Hadoop's old logs. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?<!\\d)(?<!\\b\\p{XDigit}{2}:)[0-2]?\\d:[0-5]\\d:[0-5]\\d(?!:?\\p{XDigit}{2}\\b)|^\\d{6}"
              + " [0-2]\\d{5} \\d+ [A-Z]{4,5} ");

  /** The heap that a line needs for each word, with room for the collector to work in. */
  private static final int BYTES_PER_WORD = 192;

  private static final long MOST_WORDS = Runtime.getRuntime().maxMemory() / BYTES_PER_WORD;

  /**
   * What some consecutive lines of one file hold.
   *
   * @param stated the number of strings in the file's header, if that is among the lines
   * @param headings how many of the lines name columns
   * @param bareIds how many of them have an id and no symbols
   */
  record Extent(int file, long lines, long sequences, long stated, int headings, long bareIds)
      implements Serializable {
    Extent plus(Extent later) {
      return new Extent(
          file,
          lines + later.lines,
          sequences + later.sequences,
          Math.max(stated, later.stated),
          headings + later.headings,
          bareIds + later.bareIds);
    }
  }

  /** The sequences of some lines, and which of those lines, from 0, held none. */
  record Block(Extent extent, BitSet skipped, Sequences sequences) implements Serializable {}

  private final LineCursor lines;
  private final SymbolColumns columns;
  private final boolean learning;
  private boolean more;

  SymbolLines(LineCursor lines, SymbolColumns columns, boolean learning) {
    this.lines = lines;
    this.columns = columns;
    this.learning = learning;
    more = lines.next();
  }

  /** Cuts a line at white space, or else at the delimiter that the user named. */
  public static List<String> words(String line, ReadOptions options) {
    char delimiter = options.delimiter() == null ? ' ' : options.delimiter();
    var words = new ArrayList<String>();
    int start = 0;
    for (int at = 0; at <= line.length(); at++) {
      if (at == line.length() || separates(line.charAt(at), delimiter)) {
        String word = line.substring(start, at);
        word = options.rules() == ReadOptions.Rules.CURRENT ? Labels.trimmed(word) : word.strip();
        if (!word.isEmpty()) {
          words.add(Labels.ofCell(word, options.rules()));
        }
        start = at + 1;
      }
    }
    return words;
  }

  /** Says whether a line has few enough words for this heap, without making them. */
  static boolean fits(String line, ReadOptions options) {
    if (line.length() <= MOST_WORDS) {
      return true;
    }
    char delimiter = options.delimiter() == null ? ' ' : options.delimiter();
    long words = 0;
    boolean inWord = false;
    for (int at = 0; at < line.length() && words <= MOST_WORDS; at++) {
      boolean starts = !inWord;
      inWord = !separates(line.charAt(at), delimiter);
      words += starts && inWord ? 1 : 0;
    }
    return words <= MOST_WORDS;
  }

  private static boolean separates(char c, char delimiter) {
    return c == delimiter
        || (delimiter == ' ' && (Character.isWhitespace(c) || Character.isSpaceChar(c)));
  }

  /** Refuses a program's log, in which a line is one event and its words are no symbols. */
  static void refuseRawLog(String file, List<List<String>> lines) {
    long stamped =
        lines.stream()
            .map(words -> String.join(" ", words.subList(0, Math.min(words.size(), STAMP_WORDS))))
            .filter(CLOCK.asPredicate())
            .count();
    if (2 * stamped > lines.size()) {
      throw HankeliteException.badData(
          "%s is a raw log: most lines have a time of day near their start, so each is one event"
              + " and not a sequence. Make it a table with a column for the case, such as a"
              + " session, and one for the kind of message, and name those with --id and --symbol."
              + " If every word is a symbol, pass --format lines.",
          file);
    }
  }

  /** Returns the number of strings that a PAutomaC header states, or {@link #NO_HEADER}. */
  static long header(List<String> words) {
    return words.size() == 2 && whole(words.get(1)) >= 0 ? whole(words.get(0)) : NO_HEADER;
  }

  static boolean startsWithLength(List<String> words) {
    return whole(words.get(0)) == words.size() - 1;
  }

  private static long whole(String word) {
    for (int at = 0; at < word.length(); at++) {
      if (at == MAX_DIGITS || word.charAt(at) < '0' || word.charAt(at) > '9') {
        return -1;
      }
    }
    return Long.parseLong(word);
  }

  @Override
  public @Nullable Block next() {
    if (!more) {
      return null;
    }
    boolean pautomac = columns.format() == Format.PAUTOMAC;
    boolean withIds = columns.format() == Format.ID_LINES;
    int file = file();
    var block = new Sequences.Builder();
    var skipped = new BitSet();
    var ids = new ArrayList<String>();
    long stated = NO_HEADER;
    int headings = 0;
    long bareIds = 0;
    int count = 0;
    for (;
        more && file() == file && !block.isFull() && count < Integer.MAX_VALUE;
        more = lines.next(), count++) {
      String line = lines.text();
      if (!fits(line, columns.reading())) {
        throw lines.error(
            "the line has more than the limit of "
                + MOST_WORDS
                + " symbols that this heap can hold in one sequence. Put each sequence on its own"
                + " line, or raise --driver-memory, and on a cluster --executor-memory.");
      }
      IdLine named = withIds ? IdLine.of(lines, line, columns.reading()) : null;
      List<String> words = words(named == null ? line : named.sequence(), columns.reading());
      if (pautomac && lines.firstInFile()) {
        stated = checkedHeader(words);
        skipped.set(count);
      } else if (named != null && isHeader(named)) {
        headings++;
      } else if (named != null
          ? named.id().isEmpty()
          : words.isEmpty() && (pautomac || !columns.keepEmpty())) {
        skipped.set(count);
      } else {
        if (named != null) {
          ids.add(named.id());
          bareIds += words.isEmpty() ? 1 : 0;
        }
        block.add(pautomac ? afterLength(words) : words);
        if (learning && block.distinctSymbols() > Limits.MAX_SYMBOLS) {
          throw lines.error(Alphabet.TOO_MANY);
        }
      }
    }
    // To learn, copies are held out by their content, since an id may be a mere label.
    Sequences sequences = learning ? block.build() : block.build().withIds(ids);
    return new Block(
        new Extent(file, count, sequences.size(), stated, headings, bareIds), skipped, sequences);
  }

  private boolean isHeader(IdLine line) {
    if (columns.reading().noHeader()) {
      return false;
    }
    boolean header = line.isHeader();
    if (lines.firstInFile() ? !header && line.swapped().isHeader() : header) {
      throw lines.error(
          "this reads like a header, but is not the first line or does not start with the id. Make"
              + " it so, or pass --no-header if it is a sequence.");
    }
    return header;
  }

  private int file() {
    return (int) (lines.position() >>> Source.OFFSET_BITS);
  }

  private long checkedHeader(List<String> words) {
    if (header(words) == NO_HEADER) {
      throw lines.error(
          "a PAutomaC file starts with its number of strings and its number of symbols. Put that"
              + " line first, or pass --format lines if every line is a sequence.");
    }
    return header(words);
  }

  private List<String> afterLength(List<String> words) {
    if (!startsWithLength(words)) {
      throw lines.error(
          "the stated length is "
              + Names.quote(words.get(0))
              + " but "
              + (words.size() - 1)
              + " symbols follow. Correct the line, or pass --format lines if lines do not start"
              + " with their length.");
    }
    return words.subList(1, words.size());
  }
}
