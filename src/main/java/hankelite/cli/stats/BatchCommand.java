package hankelite.cli.stats;

import hankelite.HankeliteException;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import hankelite.internal.store.Statistics;
import hankelite.internal.store.StatisticsFile;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of any stats command, and the steps that each begins and ends with. */
abstract class BatchCommand extends JobCommand {
  @Mixin private InputFlags input;
  @Mixin IntervalFlags times;
  @Mixin ReadFlags read;

  @Option(
      names = "--batch",
      required = true,
      paramLabel = "NAME",
      description = "Names this data, such as its date, so that a merge can refuse it twice.")
  String batch;

  @Writes
  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The statistics file to write.")
  private String output;

  /** Sums the input and writes the file. A refusal of the data names the batch. */
  final void write(Session session, PrintWriter out, Function<InputFiles, Statistics> sum) {
    ReadOptions reading = read.options();
    if (batch.isBlank()) {
      throw HankeliteException.usage("--batch needs a name, such as the day.");
    }
    Statistics sums;
    try {
      sums = sum.apply(input.files(session));
    } catch (HankeliteException e) {
      throw e.kind() == HankeliteException.Kind.BAD_DATA
          ? HankeliteException.badData("Batch '%s': %s", batch, String.valueOf(e.getMessage()))
          : e;
    }
    StoredFiles.write(
        session,
        output,
        new StatisticsFile(
            List.of(batch),
            times.given() ? Map.of(batch, times.interval(reading)) : Map.of(),
            sums,
            reading),
        out);
  }
}
