package hankelite.internal.symbols;

import hankelite.internal.schema.ReadOptions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How sequences are read. A model remembers it, so that scoring needs only a path.
 *
 * @param format null where each file is to show its own
 * @param id in an event table, the column that tells sequences apart
 * @param symbol in an event table, the column of events
 * @param time in an event table, the column that orders events; null for file order
 * @param reading how the files are written
 */
public record SymbolColumns(
    @Nullable Format format,
    @Nullable String id,
    @Nullable String symbol,
    @Nullable String time,
    ReadOptions reading)
    implements Serializable {
  /** For models that were not fitted from files. */
  public static final SymbolColumns NONE =
      new SymbolColumns(null, null, null, null, ReadOptions.DEFAULT);

  /** The layouts of symbol files. */
  public enum Format {
    /** A header with the numbers of strings and symbols, then each string after its length. */
    PAUTOMAC,
    /** One sequence a line, with whitespace between symbols. */
    LINES,
    /** One event a row. */
    TABLE
  }
}
