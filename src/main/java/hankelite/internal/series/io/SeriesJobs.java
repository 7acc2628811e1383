package hankelite.internal.series.io;

import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.report.Measurement;
import hankelite.internal.report.PredictionSection;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.export.ResponseSection;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesErrors;
import hankelite.internal.series.steps.TimeChecks;
import hankelite.internal.time.Clock;
import hankelite.internal.time.TimeUse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The work of a model of a series on a table.
 *
 * @param model names the table's own id and time columns
 * @param fittedToDates whether its phases are those of real times, which other numbers would spoil
 */
public record SeriesJobs(FittedSeries model, boolean fittedToDates, Table table, Request request)
    implements Jobs {
  public static SeriesJobs open(FittedSeries model, Request request) {
    SeriesColumns own = model.columns();
    SeriesColumns named =
        own.keyedBy(request.keys().idOr(own.id()), request.keys().timeOr(own.time()), own.clock());
    named.requireConsistent();
    Table table = request.table(model.reading(), RowInput.names(named));
    Clock clock = RowInput.clock(table, named.id(), named.time());
    // A model of plain numbers reads them as its fit did.
    clock = own.clock().dated() || own.time() == null ? clock : clock.explained();
    return new SeriesJobs(
        model.withColumns(named.keyedBy(named.id(), named.time(), clock)),
        own.clock().dated(),
        table,
        request);
  }

  /** Orders the rows for a job. */
  <R> R withRecords(boolean withCells, Function<Records, R> job) {
    Records all = model.order(RowInput.forModel(table, model.columns(), withCells));
    try (Records records =
        all.withoutStrays(TimeUse.STEPS, table::describe, request.session().progress()::warn)) {
      if (fittedToDates) {
        TimeChecks.requireSeconds(records);
      }
      return job.apply(records);
    }
  }

  @Override
  public List<String> predict(Consumer<Predictions> write) {
    return withRecords(
        /* withCells= */ true,
        records -> {
          write.accept(SeriesPredictions.of(model, table, records, request.simulate()));
          return List.of(
              "Each record's predictions begin where its measured outputs end, or at the latest"
                  + " after its first "
                  + Counted.of(model.context(), "row")
                  + ".");
        });
  }

  @Override
  public Detection.Result detect(Detection asked, Detection.Tables wanted) {
    return SeriesAlarms.detect(this, asked, wanted);
  }

  /** Returns the times that were asked for, unless they do not suit the table's. */
  Interval period() {
    Interval period = request.period().interval(model.columns().time(), table.reading());
    Bounds.check(table, model.columns().time(), period);
    return period;
  }

  @Override
  public Evaluation evaluate() {
    return measure(false).evaluation();
  }

  @Override
  public Measurement measure() {
    return measure(true);
  }

  private Measurement measure(boolean drawn) {
    var errors = new SeriesErrors(model, request.simulate(), period(), drawn);

    Function<Records, Measurement> job =
        records -> {
          SeriesErrors.Totals totals = errors.run(records);
          List<String> warnings = errors.warnings(records, totals);
          warnings.forEach(request.session().progress()::warn);
          Evaluation evaluation = errors.evaluate(records, totals);
          if (!drawn) {
            return new Measurement(evaluation, Html.EMPTY, warnings);
          }
          ScoreSection alarms =
              request.simulate()
                  ? ScoreSection.NONE
                  : ScoreSection.of(model, records, errors.interval());
          return new Measurement(
              evaluation,
              alarms.at(ScoreSection.Place.BEFORE_VERDICT),
              Html.join(
                  Stream.of(
                      alarms.at(ScoreSection.Place.AFTER_VERDICT),
                      PredictionSection.of(
                          totals.points(), model.outputs(), model.columns().clock()),
                      alarms.at(ScoreSection.Place.AFTER_PREDICTIONS),
                      ResponseSection.of(model))),
              warnings);
        };
    return withRecords(/* withCells= */ false, job);
  }
}
