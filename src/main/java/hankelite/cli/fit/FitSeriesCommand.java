package hankelite.cli.fit;

import hankelite.FitOptions;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.flags.SeriesFlags;
import hankelite.cli.job.JobCommand;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.series.learn.SeriesLearner;
import hankelite.internal.spark.BreezeMinimizer;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "series",
    description = "Learn from long records in a table, one row for each time step.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite fit series --input plant.csv --inputs valve --outputs level \\",
      "      --simulate --model m.json",
      "  hankelite fit series --input air.csv --time hour --outputs pm25 \\",
      "      --past dew,wind --horizon 6 --model m.json"
    })
final class FitSeriesCommand extends JobCommand {
  @Mixin private InputFlags input;
  @Mixin private SeriesFlags series;
  @Mixin private FitFlags fit;
  @Mixin private IntervalFlags times;
  @Mixin private ReadFlags read;
  @Mixin private SeriesModelFlags model;

  @Option(names = "--simulate", description = "Choose and tune the model for free runs.")
  private boolean simulate;

  @Override
  public void run(Session session, PrintWriter out) {
    FitOptions options =
        model.addTo(session, series.addTo(fit.options())).simulate(simulate).build();
    SeriesFlags.Data data = series.open(session, fit.begin(session, input), read.options());
    try (var learner =
        SeriesLearner.open(
            new Fit(options, data.table().engine(), new BreezeMinimizer()),
            data.rows(),
            data.columns(),
            times.within(data.table(), data.columns().time()),
            data.table()::describe)) {
      fit.finish(session, out, learner.plan(), () -> learner.learn(data.reading()));
    }
  }
}
