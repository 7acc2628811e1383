package hankelite.cli;

import hankelite.internal.schema.ReadOptions;
import hankelite.internal.symbols.SymbolColumns;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how sequences of symbols are laid out. */
final class SymbolFlags {
  @Option(
      names = "--format",
      paramLabel = "pautomac|lines|table",
      description =
          "Layout of symbol files. Default: a table if columns are named, else found in the first"
              + " file.")
  private SymbolColumns.@Nullable Format format;

  @Option(
      names = "--id",
      paramLabel = "COL",
      description = "In an event table, the column that tells sequences apart.")
  private @Nullable String id;

  @Option(
      names = "--symbol",
      paramLabel = "COL",
      description = "In an event table, the column of events.")
  private @Nullable String symbol;

  @Option(
      names = "--time",
      paramLabel = "COL",
      description =
          "In an event table, the column that orders events. Default, and for ties: file order.")
  private @Nullable String time;

  @Option(names = "--keep-empty", description = "Read a blank line as an empty sequence.")
  private boolean keepEmpty;

  boolean given() { return format != null || keepEmpty || columns(ReadOptions.DEFAULT).namesColumns(); }

SymbolColumns columns(ReadOptions reading) {
    return new SymbolColumns(format, id, symbol, time, keepEmpty, reading);
  }
}
