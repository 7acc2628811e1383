package hankelite.internal.symbols.model;

import hankelite.CaseOptions;
import hankelite.internal.schema.Omissible;
import hankelite.internal.schema.ReadOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How sequences are read. A model remembers it, so that scoring needs only a path.
 *
 * @param format null where each file is to show its own
 * @param id in an event table, the column that tells sequences apart
 * @param symbol in an event table, the column of events
 * @param time in an event table, the column that orders events; null for file order
 * @param keepEmpty whether a blank line is an empty sequence
 * @param reading how the files are written
 * @param cases null if only the order of events counts
 */
public record SymbolColumns(
    @Omissible @Nullable Format format,
    @Omissible @Nullable String id,
    @Omissible @Nullable String symbol,
    @Omissible @Nullable String time,
    boolean keepEmpty,
    ReadOptions reading,
    @Omissible @Nullable CaseOptions cases)
    implements Serializable {
  public SymbolColumns(
      @Nullable Format format,
      @Nullable String id,
      @Nullable String symbol,
      @Nullable String time,
      boolean keepEmpty,
      ReadOptions reading) {
    this(format, id, symbol, time, keepEmpty, reading, null);
  }

  /** For models that were not fitted from files. */
  public static final SymbolColumns NONE =
      new SymbolColumns(null, null, null, null, false, ReadOptions.DEFAULT);

  /** The layouts of symbol files. */
  public enum Format {
    /** A header with the numbers of strings and symbols, then each string after its length. */
    PAUTOMAC,
    /** One sequence a line, with whitespace between symbols. */
    LINES,
    /** The same, after an id and a comma. */
    ID_LINES,
    /** One event a row. */
    TABLE,
    /** An XES log, whose attributes serve as columns. */
    XES;

    public boolean hasColumns() {
      return this == TABLE || this == XES;
    }
  }

  public boolean namesColumns() {
    return id != null || symbol != null || time != null;
  }

  public SymbolColumns withFormat(Format settled) {
    return new SymbolColumns(settled, id, symbol, time, keepEmpty, reading, cases);
  }

  public SymbolColumns withNames(String otherId, String otherSymbol, @Nullable String otherTime) {
    return new SymbolColumns(format, otherId, otherSymbol, otherTime, keepEmpty, reading, cases);
  }

  public CaseOptions options() {
    return cases == null ? CaseOptions.NONE : cases;
  }

  public SymbolColumns with(CaseOptions options) {
    return new SymbolColumns(
        format,
        id,
        symbol,
        time,
        keepEmpty,
        reading,
        options.equals(CaseOptions.NONE) ? null : options);
  }

  public SymbolColumns endedBy(List<String> ends) {
    return with(new CaseOptions(options().durations(), options().inputs(), ends));
  }

  public SymbolColumns under(ReadOptions.Rules rules) {
    return new SymbolColumns(format, id, symbol, time, keepEmpty, reading.under(rules), cases);
  }

  /** Returns these settings, except where {@code other} has one. */
  public SymbolColumns overriddenBy(SymbolColumns other) {
    return new SymbolColumns(
        other.format == null ? format : other.format,
        other.id == null ? id : other.id,
        other.symbol == null ? symbol : other.symbol,
        other.time == null ? time : other.time,
        keepEmpty || other.keepEmpty,
        reading.overriddenBy(other.reading),
        other.cases == null ? cases : other.cases);
  }
}
