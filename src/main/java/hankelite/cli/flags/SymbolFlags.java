package hankelite.cli.flags;

import hankelite.internal.kind.Request;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.symbols.io.SymbolJobs;
import hankelite.internal.symbols.model.SymbolColumns;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how sequences of symbols are laid out. */
public final class SymbolFlags {
  @Option(
      names = "--format",
      paramLabel = "pautomac|lines|id-lines|table|xes",
      description =
          "Layout of symbol files. id-lines is an id, a comma and a sequence on each line. Default:"
              + " found in the first file, or a table if columns are named.")
  private SymbolColumns.@Nullable Format format;

  @Option(
      names = "--id",
      paramLabel = "COL",
      description =
          "The column that tells sequences or records apart, or several, as in store,item.")
  private @Nullable String id;

  @Option(
      names = "--symbol",
      paramLabel = "COL",
      description =
          "In an event table, the column of events. In XES, an attribute or classifier; default:"
              + " concept:name.")
  private @Nullable String symbol;

  @Option(
      names = "--time",
      paramLabel = "COL",
      description =
          "The column that orders events or rows, or two, as in date,clock. Default, and for ties:"
              + " file order.")
  private @Nullable String time;

  @Option(names = "--keep-empty", description = "Read a blank line as an empty sequence.")
  private boolean keepEmpty;

  public Request.Keys keys() {
    return new Request.Keys(id, time, symbol, format == null ? null : format.name(), keepEmpty);
  }

  public SymbolColumns columns(ReadOptions reading) {
    return SymbolJobs.columns(keys(), reading);
  }
}
