package hankelite.cli.stats;

import hankelite.HankeliteException;
import hankelite.cli.flags.CaseFlags;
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
  @Mixin private CaseFlags cases;

  @Override
  public void run(Session session, PrintWriter out) {
    if (cases.options().hasContext()) {
      throw HankeliteException.usage(
          "stats cannot take --durations or --inputs: their weights come from many passes over the"
              + " events, which statistics do not hold. Use fit symbols on the log.");
    }
    SymbolColumns given = symbols.columns(read.options()).with(cases.options());
    write(
        session,
        out,
        files -> {
          Interval ends = times.interval(given.time(), given.reading());
          try (var data = new SymbolInput(session, files, given, SymbolColumns.NONE)) {
            return SymbolStatistics.of(data.training(ends), data.source(), data.columns());
          }
        });
  }
}
