package hankelite.cli.fit;

import hankelite.FitOptions;
import hankelite.cli.flags.ExampleFlags;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.job.JobCommand;
import hankelite.internal.examples.io.ExampleInput;
import hankelite.internal.examples.io.TextLevels;
import hankelite.internal.examples.learn.ExampleLearner;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Table;
import hankelite.internal.spark.BreezeMinimizer;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "examples",
    description = "Learn from sequences of vectors or texts that start from the initial state.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite fit examples --input train.jsonl --model m.json",
      "  hankelite fit examples --input runs.csv --id run --time t \\",
      "      --inputs heat,flow --outputs yield --constant --model m.json"
    })
final class FitExamplesCommand extends JobCommand {
  @Mixin private InputFlags input;
  @Mixin private ExampleFlags examples;
  @Mixin private FitFlags fit;
  @Mixin private IntervalFlags times;
  @Mixin private ReadFlags read;

  @Option(
      names = "--categories",
      paramLabel = "COLS",
      split = ",",
      description = "Inputs whose numbers are levels. Text always is.")
  private List<String> categories = new ArrayList<>();

  @Override
  public void run(Session session, PrintWriter out) {
    FitOptions options = examples.addTo(fit.options()).build();
    ExampleColumns asked = examples.columns();
    InputFiles files = fit.begin(session, input);
    boolean lists = files.format() == FileFormat.PARQUET && !asked.isLongTable();
    session.expectCompactData(lists);
    Table table = Table.open(session, files, read.options(), ExampleInput.names(asked));
    ExampleColumns columns = TextLevels.find(table, ExampleInput.resolve(table, asked), categories);
    // A text becomes as many numbers as there are levels.
    session.expectCompactData(lists && !columns.hasText());
    try (var learner =
        ExampleLearner.open(
            new Fit(options, table.engine(), new BreezeMinimizer()),
            new ExampleInput(table, columns)
                .batches(times.interval(columns.time(), read.options())),
            columns,
            table::describe)) {
      fit.finish(session, out, learner.plan(), () -> learner.learn(read.options()));
    }
  }
}
