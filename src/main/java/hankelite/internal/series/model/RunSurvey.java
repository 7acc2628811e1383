package hankelite.internal.series.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.quality.Outliers;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.statespace.StateSpaceModel;
import hankelite.internal.series.steps.BlankRows;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.window.WindowModel;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/**
 * What a user must know of a model's run before reading it.
 *
 * @param blanks the rows that get no prediction
 * @param beyond the fed-back predictions that leave their outputs' ranges in training
 */
public record RunSurvey(BlankRows blanks, Outliers beyond) implements Serializable {

  /** Any new run passes its record's extremes a little, so this share of the range is let by. */
  private static final double MARGIN = 0.1;

  /** Surveys a run. One step ahead on rows with no flaw, that needs no pass. */
  public static RunSurvey of(FittedSeries model, Records records, Runner.Mode mode) {
    if (mode == Runner.Mode.ONE_STEP
        && !records.anyValueIsMissing()
        && !model.code().isGap(records.steps().largest())
        && model.unseenLevels(records).isEmpty()
        && records.count() >= 2L * records.recordCount() * model.context()) {
      return empty(model);
    }
    return SeriesRuns.blocks(model, records, mode).fold("checking the rows", new Pass(model, mode));
  }

  static RunSurvey empty(FittedSeries model) {
    return new RunSurvey(
        new BlankRows(model.dynamics() instanceof StateSpaceModel),
        new Outliers(model.outputRanges().widened(MARGIN)));
  }

  /** Adds a block's run, of which only the values in an interval are judged. */
  void add(Run run, FittedSeries model, Interval interval) {
    blanks.add(run);
    RowBlock block = run.fed().block();
    int outputs = model.outputRanges().columns();
    for (int row = block.firstOwn(); row < block.size(); row++) {
      if (run.askedFor()[row] && interval.contains(block.time(row))) {
        for (int o = 0; o < outputs; o++) {
          beyond.add(o, model.code().decode(o, run.values()[o][row]), block.positions()[row]);
        }
      }
    }
  }

  RunSurvey merge(RunSurvey later) {
    return new RunSurvey(blanks.merge(later.blanks), beyond.merge(later.beyond));
  }

  /** Returns a warning for each output whose run leaves its range. */
  public List<String> warnings(FittedSeries model) {
    Ranges seen = model.outputRanges();
    boolean capped =
        model.dynamics() instanceof WindowModel windowed && windowed.fallback() != null;
    return beyond.found().stream()
        .map(
            far ->
                "In %s, the run of '%s' leaves the range that the model was fitted in, %s; the first such value is %s. The plant may answer differently there%s."
                        .formatted(
                            Counted.of(far.count(), "row"),
                            model.outputs().get(far.column()),
                            seen.describe(far.column()),
                            Counted.value(far.first()),
                            model.intervals().seen() == null ? "" : ", so the bounds widen")
                    + (capped
                        ? " A forecast stays flat once it is about eight times that range's width"
                            + " from it."
                        : ""))
        .toList();
  }

  record Pass(FittedSeries model, Runner.Mode mode) implements Fold<RowBlock, RunSurvey> {
    @Override
    public RunSurvey over(Iterator<RowBlock> blocks) {
      Runner runner = model.dynamics().runner(mode);
      RunSurvey survey = empty(model);
      while (blocks.hasNext()) {
        var rows = new EncodedRows(blocks.next(), model.code());
        survey.add(runner.next(rows).orRefuse(model.isForFreeRuns()), model, Interval.ALL);
      }
      return survey;
    }

    @Override
    public RunSurvey merge(RunSurvey earlier, RunSurvey later) {
      return earlier.merge(later);
    }
  }
}
