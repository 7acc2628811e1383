package hankelite.internal.series.io;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.pipe.PipeAlarms;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Pipe;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.time.Clock;

/** What {@code detect} does for a series whose rows come in a pipe. */
public final class SeriesPipe {
  private SeriesPipe() {}

  public static Detection.Result run(FittedSeries model, Detection asked, Pipe pipe) {
    Progress progress = pipe.session().progress();
    SeriesColumns own = model.columns();
    ReadOptions reading = model.reading().overriddenBy(pipe.reading());
    String time = pipe.keys().timeOr(own.time());
    SeriesColumns named =
        own.keyedBy(
            pipe.keys().idOr(own.id()),
            time,
            time == null ? Clock.PLAIN : Clock.of(reading, own.clock().dated()));
    named.requireConsistent();
    Threshold threshold = Threshold.of(model, asked, pipe::request, progress);
    // The summary comes only at the end, which a live feed may never reach.
    if (threshold.calibration().theoretical()) {
      progress.note("The threshold comes from " + threshold.basis() + ".");
    }
    FittedSeries scoring = model.withColumns(named).withCalibration(threshold.calibration());
    var rule = new AlarmRule.AtRate(asked.falseAlarms());
    // A pipe's states never leave the process, so they need no real checksum of their model.
    var live = new LiveSeries(scoring, LiveSeries.roles(named, reading), 0, false, rule);
    return threshold.result(PipeAlarms.run(pipe, live, SeriesAlarms.ADDED, asked.label()));
  }
}
