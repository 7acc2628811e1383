package hankelite.cli.fit;

import hankelite.FitOptions;
import hankelite.cli.flags.CaseFlags;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.flags.SymbolFlags;
import hankelite.cli.job.JobCommand;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.io.SymbolInput;
import hankelite.internal.symbols.learn.CaseLearner;
import hankelite.internal.symbols.model.SymbolColumns;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "symbols",
    description = "Learn a weighted automaton from strings or an event log.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite fit symbols --input sessions.txt --model m.json",
      "  hankelite fit symbols --input events.csv --id case --symbol activity \\",
      "      --time at --durations --inputs team,priority --end closed --model m.json"
    })
final class FitSymbolsCommand extends JobCommand {
  @Mixin private InputFlags input;
  @Mixin private SymbolFlags symbols;
  @Mixin private CaseFlags cases;
  @Mixin private HankelFlags hankel;
  @Mixin private FitFlags fit;
  @Mixin private IntervalFlags times;
  @Mixin private ReadFlags read;

  @Override
  public void run(Session session, PrintWriter out) {
    FitOptions options = hankel.addTo(fit.symbolOptions(session)).build();
    InputFiles files = fit.begin(session, input);
    SymbolColumns given = symbols.columns(read.options()).with(cases.options());
    try (var data = new SymbolInput(session, files, given, SymbolColumns.NONE);
        var learner =
            new CaseLearner(
                data.training(times.interval(data.columns().time(), given.reading())),
                data.source(),
                data.columns(),
                options)) {
      fit.finish(session, out, learner.plan(), learner::learn);
    }
  }
}
