package hankelite.cli.fit;

import hankelite.FitOptions;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.MergeFlags;
import hankelite.cli.job.UnusedFlags;
import hankelite.internal.Kinds;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.spark.Session;
import hankelite.internal.store.StatisticsFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of a fit with states, and the steps that it begins with. */
final class FitFlags extends ModelOutput {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--states", paramLabel = "N", description = "Default: chosen on held-out data.")
  private @Nullable Integer states;

  @Option(
      names = "--ridge",
      paramLabel = "X",
      description = "Penalty for each example; 0 is plain least squares. Default: chosen.")
  private @Nullable Double ridge;

  @Option(names = "--no-refine", description = "Keep the spectral model.")
  private boolean noRefine;

  @Option(names = "--seed", paramLabel = "S", description = "Seeds random starts. Default: 0.")
  private long seed;

  @Option(
      names = "--svd",
      paramLabel = "auto|local|distributed",
      description = "Where Hankel blocks are factored. Default: by their size.")
  private FitOptions.Svd svd = FitOptions.Svd.AUTO;

  @Option(
      names = "--recovery",
      paramLabel = "METHOD",
      description = "auto (the cheapest that fits), least-squares, cg, iht, tiht, nuclear or als.")
  private FitOptions.Recovery recovery = FitOptions.Recovery.AUTO;

  /** Returns these flags as options, for a command to add its own to. */
  FitOptions.Builder options() {
    FitOptions.Builder options =
        FitOptions.builder().refine(!noRefine).seed(seed).svd(svd).recovery(recovery);
    Optional.ofNullable(states).ifPresent(options::states);
    Optional.ofNullable(ridge).ifPresent(options::ridge);
    return options;
  }

  /** Returns the options that apply to symbols, and warns of the flags that do not. */
  FitOptions.Builder symbolOptions(Session session) {
    FitOptions all = options().build();
    UnusedFlags.warn(session, command, "on symbols", "--ridge", "--recovery");
    FitOptions.Builder kept = FitOptions.builder().refine(all.refine()).seed(seed).svd(svd);
    all.states().ifPresent(kept::states);
    return kept;
  }

  /** Returns the input files. */
  InputFiles begin(Session session, InputFlags input) {
    InputFiles files = input.filesWarningOfFlags(session);
    begin(session);
    return files;
  }

  /** Returns the merged statistics. */
  StatisticsFile begin(Session session, MergeFlags input) {
    begin(session);
    StatisticsFile merged = input.merge(session);
    String kind = merged.sums().kind();
    UnusedFlags.warn(
        session, command, "on " + kind, Kinds.flagsForeignTo(kind).toArray(String[]::new));
    return merged;
  }

  private void begin(Session session) {
    if (svd == FitOptions.Svd.DISTRIBUTED) {
      session.requireSpark();
    }
  }
}
