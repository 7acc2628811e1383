package hankelite.cli.deploy;

import hankelite.HankeliteException;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.Outcome;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Restores what spark-submit loses in cluster mode. */
@Command(
    name = "result",
    description = "Print a job's --result-file, and exit as that job did.",
    footerHeading = "%nExample:%n",
    footer = "  hankelite result hdfs:///jobs/fit-result.json")
public final class ResultCommand extends JobCommand {
  @Parameters(paramLabel = "FILE", description = "What a job wrote with --result-file.")
  private String file;

  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "Accept only the result of a job with this spark.hankelite.run.")
  private @Nullable String run;

  @Option(names = "--remove", description = "Delete the file after reading it.")
  private boolean remove;

  @Option(
      names = "--check",
      description = "Only find out whether this machine could read the file, before a job starts.")
  private boolean check;

  @Override
  public void run(Session session, PrintWriter out) {
    if (check) {
      warnUnused(session, "with --check", "--run", "--remove");
      if (Storage.exists(session, file)) {
        Storage.read(session, file, (in, name) -> in.read());
      }
      return;
    }
    Outcome outcome = Storage.exists(session, file) ? Outcome.read(session, file) : null;
    if (outcome == null || (run != null && !run.equals(outcome.run()))) {
      throw new Outcome.Failure(
          Outcome.of(
              Outcome.UNEXPECTED,
              "The job left no result at "
                  + file
                  + ". Its driver never started, was killed, or does not share that path with"
                  + " this machine. See the driver's log on the cluster."));
    }
    if (remove) {
      try {
        Storage.delete(session, file);
      } catch (HankeliteException e) {
        // A client that may only read must still end as the job did.
        session.progress().warn(String.valueOf(e.getMessage()));
      }
    }
    out.print(outcome.output());
    if (outcome.exitCode() != 0) {
      throw new Outcome.Failure(outcome);
    }
  }
}
