package hankelite.internal.symbols.io;

import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.xes.XesHead;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolColumns.Format;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles which attributes of an XES log hold the id, the symbol and the time. */
final class XesColumns {
  static final String TIMESTAMP = "time:timestamp";

  private XesColumns() {}

  /**
   * Returns the names, as the log spells them. An id is sought among the traces' attributes first.
   *
   * @param given what the user said
   * @param merged that, with what a model remembers
   * @param fromXes whether the model's names are those of an XES log, and not of a table
   */
  static SymbolColumns settle(
      Table log, SymbolColumns given, SymbolColumns merged, boolean fromXes) {
    String id = name(log, merged.id(), fromXes || given.id() != null, XesHead.NAME);
    String symbol = name(log, merged.symbol(), fromXes || given.symbol() != null, XesHead.NAME);
    boolean timed = merged.time() != null || (merged.options().durations() && log.has(TIMESTAMP));
    String time =
        timed
            ? log.resolveKey(name(log, merged.time(), fromXes || given.time() != null, TIMESTAMP))
            : null;
    return merged
        .withFormat(Format.XES)
        .withNames(
            log.resolveKey(log.has(XesHead.OF_TRACE + id) ? XesHead.OF_TRACE + id : id),
            EventTable.resolveSymbol(log, symbol),
            time);
  }

  private static String name(Table log, @Nullable String asked, boolean binding, String standard) {
    if (asked == null || binding || log.has(asked)) {
      return Objects.requireNonNullElse(asked, standard);
    }
    log.engine()
        .progress()
        .note(
            "The log has no attribute %s, as the model's table did, so %s stands for it."
                .formatted(Names.quote(asked), standard));
    return standard;
  }

  /** Says whether each trace is a sequence. Otherwise events are gathered as in any table. */
  static boolean byTrace(SymbolColumns columns) {
    return columns.format() == Format.XES
        && Objects.requireNonNull(columns.id()).startsWith(XesHead.OF_TRACE)
        && !columns.id().contains(",");
  }
}
