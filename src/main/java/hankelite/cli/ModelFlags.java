package hankelite.cli;

import hankelite.HankeliteException;
import hankelite.internal.data.ExampleInput;
import hankelite.internal.data.InputFiles;
import hankelite.internal.data.SeriesInput;
import hankelite.internal.data.Table;
import hankelite.internal.fitted.FittedSeries;
import hankelite.internal.fitted.FittedVectors;
import hankelite.internal.spark.Session;
import hankelite.model.FittedModel;
import picocli.CommandLine.Option;

/** The flags that name a fitted model and say how to run it. */
final class ModelFlags {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The model to use.")
  private String path;

  @Option(
      names = "--simulate",
      description = "For series: run freely, from only each record's first measured outputs.")
  private boolean simulate;

  String path() {
    return path;
  }

  boolean simulate() {
    return simulate;
  }

  FittedModel read(Session session) {
    FittedModel model = StoredFiles.model(session, path);
    if (simulate && !(model instanceof FittedSeries)) {
      throw HankeliteException.usage(
          "--simulate is for series, and this is a model of %s.", model.kind());
    }
    return model;
  }

  /** Opens files as the model's own were read, except where flags say otherwise. */
  static Table open(Session session, InputFiles files, FittedSeries model, ReadFlags read) {
    return Table.open(
        session,
        files,
        model.reading().overriddenBy(read.options()),
        SeriesInput.names(model.columns()));
  }

  static Table open(Session session, InputFiles files, FittedVectors model, ReadFlags read) {
    return Table.open(
        session,
        files,
        model.reading().overriddenBy(read.options()),
        ExampleInput.names(model.columns()));
  }
}
