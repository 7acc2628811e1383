package hankelite.cli.stats;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.cli.flags.ExampleFlags;
import hankelite.internal.examples.io.ExampleInput;
import hankelite.internal.examples.io.TextLevels;
import hankelite.internal.examples.learn.ExampleStatistics;
import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.io.tables.Table;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "examples",
    description = "Sum a batch of examples.",
    footerHeading = "%nExample:%n",
    footer = {
      "  hankelite stats examples --input monday.jsonl --basis-length 2 \\",
      "      --batch 2026-03-02 --output 2026-03-02.stats"
    })
final class StatsExamplesCommand extends BatchCommand {
  @Mixin private ExampleFlags examples;

  @Override
  public void run(Session session, PrintWriter out) {
    FitOptions options = examples.addTo(FitOptions.builder()).build();
    int basisLength =
        options
            .basisLength()
            .orElseThrow(
                () ->
                    HankeliteException.usage(
                        "stats examples needs --basis-length, so that every batch agrees."));
    ExampleColumns asked = examples.columns();
    write(
        session,
        out,
        files -> {
          Table table = Table.open(session, files, read.options(), ExampleInput.names(asked));
          ExampleColumns columns =
              TextLevels.find(table, ExampleInput.resolve(table, asked), List.of());
          if (columns.hasText()) {
            throw HankeliteException.badData(
                "Statistics of examples hold only numbers, but %s holds text. Run fit examples on"
                    + " all the batches at once.",
                Collections.min(columns.levels().keySet()));
          }
          return ExampleStatistics.of(
              new ExampleInput(table, columns)
                  .batches(times.interval(columns.time(), read.options())),
              columns,
              basisLength,
              options.constant(),
              table::describe);
        });
  }
}
