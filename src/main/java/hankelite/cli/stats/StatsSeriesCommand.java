package hankelite.cli.stats;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.cli.flags.SeriesFlags;
import hankelite.internal.series.learn.WindowStatistics;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "series",
    description = "Sum the windows of a batch of a series.",
    footerHeading = "%nExample:%n",
    footer = {
      "  hankelite stats series --input plant.csv --time t --inputs valve \\",
      "      --outputs level --window 4 --from 2026-03-02 --until 2026-03-03 \\",
      "      --batch 2026-03-02 --output 2026-03-02.stats"
    })
final class StatsSeriesCommand extends BatchCommand {
  @Mixin private SeriesFlags series;

  @Override
  public void run(Session session, PrintWriter out) {
    int window =
        series
            .addTo(FitOptions.builder())
            .build()
            .window()
            .orElseThrow(
                () ->
                    HankeliteException.usage(
                        "stats series needs --window, so that every batch agrees."));
    write(
        session,
        out,
        files -> {
          SeriesFlags.Data data = series.open(session, files, read.options());
          if (!data.reading().equals(data.table().reading())) {
            throw HankeliteException.badData(
                "The times change their offset, so --phase follows a local clock, on which all"
                    + " batches must agree. Give each of them its --zone, such as %s.",
                data.columns().clock().zoneOrUtc());
          }
          return WindowStatistics.of(
              data.rows(),
              data.columns(),
              window,
              times.within(data.table(), data.columns().time()),
              batch,
              data.table()::describe);
        });
  }
}
