package hankelite.cli;

import picocli.CommandLine.Command;

@Command(
    name = "fit",
    description = "Learn a model.",
    subcommands = {
      FitExamplesCommand.class,
      FitSeriesCommand.class,
      FitSymbolsCommand.class,
      FitStatsCommand.class
    })
final class FitCommand extends CommandGroup {}
