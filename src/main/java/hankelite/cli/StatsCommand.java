package hankelite.cli;

import picocli.CommandLine.Command;

@Command(
    name = "stats",
    description = "Sum one batch of data into a statistics file.",
    subcommands = {StatsExamplesCommand.class, StatsSeriesCommand.class, StatsSymbolsCommand.class})
final class StatsCommand extends CommandGroup {}
