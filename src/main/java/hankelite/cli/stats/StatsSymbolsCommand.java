package hankelite.cli.stats;

import hankelite.cli.flags.SymbolFlags;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.io.SymbolInput;
import hankelite.internal.symbols.learn.SymbolStatistics;
import hankelite.internal.symbols.model.SymbolColumns;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "symbols",
    description = "Count the distinct sequences of a batch.",
    footerHeading = "%nExample:%n",
    footer = {
      "  hankelite stats symbols --input events.csv --id case --symbol activity \\",
      "      --time at --from 2026-03-02 --until 2026-03-03 \\",
      "      --batch 2026-03-02 --output 2026-03-02.stats"
    })
final class StatsSymbolsCommand extends BatchCommand {
  @Mixin private SymbolFlags symbols;

  @Override
  public void run(Session session, PrintWriter out) {
    SymbolColumns given = symbols.columns(read.options());
    write(
        session,
        out,
        files -> {
          Interval ends = times.interval(given.time(), given.reading());
          try (var data = new SymbolInput(session, files, given, SymbolColumns.NONE)) {
            return SymbolStatistics.of(data.counts(ends), data.source(), data.columns());
          }
        });
  }
}
