package hankelite.cli.use;

import hankelite.HankeliteException;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.flags.SymbolFlags;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.StoredFiles;
import hankelite.internal.Kinds;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.Pipe;
import hankelite.internal.kind.Request;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that runs a fitted model on data. It asks the model's kind, and tests no type. */
abstract class ModelCommand extends JobCommand {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The model to use.")
  String modelPath;

  @Mixin InputFlags input;
  @Mixin private SymbolFlags symbols;
  @Mixin private ReadFlags read;

  /** Reads the model, and refuses the flags that belong to other kinds. */
  final FittedModel model(Session session) {
    FittedModel model = StoredFiles.model(session, modelPath);
    for (String flag : Kinds.flagsForeignTo(model.kind())) {
      if (flag.equals("--per-step")) {
        warnUnused(session, "on " + model.kind() + ", whose every row is a step", flag);
      } else if (isTyped(flag)) {
        throw HankeliteException.usage(
            "%s is for %s, and this is a model of %s.",
            flag, String.join(" and ", Kinds.honoring(flag)), model.kind());
      }
    }
    return model;
  }

  boolean simulates() {
    return false;
  }

  /** Returns what the command's flags ask of forecasts, if it has such flags. */
  Request.Forecasting forecasting() {
    return Request.Forecasting.USUAL;
  }

  /** Returns the same for open cases. */
  Request.Timing timing() {
    return Request.Timing.NONE;
  }

  final Pipe pipe(
      Session session,
      Request.Period period,
      Pipe.@Nullable Outlet rows,
      Pipe.@Nullable Outlet incidents) {
    return new Pipe(session, read.options(), symbols.keys(), period, System.in, rows, incidents);
  }

  final Jobs jobs(
      Session session,
      FittedModel model,
      InputFiles files,
      Request.Period period,
      boolean perStep,
      @Nullable String solution) {
    return Kinds.of(model)
        .jobs(
            model,
            new Request(
                session,
                files,
                read.options(),
                symbols.keys(),
                period,
                simulates(),
                perStep,
                solution,
                forecasting(),
                timing()));
  }
}
