package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Moment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A model of series, as it scores records that come a row at a time.
 *
 * @param fingerprint tells this model's saved states from those of any other
 * @param predicts whether a row gains predictions and their intervals
 * @param alarms null if it gains no score, alarm and cause after those
 */
public record LiveSeries(
    FittedSeries model, Roles roles, long fingerprint, boolean predicts, @Nullable AlarmRule alarms)
    implements LiveModel {
  private static final Logger LOG = LoggerFactory.getLogger("hankelite.ml");

  /** Prepares a run on a data frame, and warns if its threshold is in doubt. */
  public static LiveSeries ofFrame(
      FittedSeries model, long fingerprint, @Nullable AlarmRule alarms) {
    FittedSeries scoring = alarms == null ? model : alarming(model, alarms);
    return new LiveSeries(
        scoring, roles(model.columns(), model.reading()), fingerprint, true, alarms);
  }

  private static FittedSeries alarming(FittedSeries model, AlarmRule rule) {
    Calibration kept = model.calibration();
    if (kept == null) {
      throw HankeliteException.usage(
          "The model cannot raise alarms: it is from an earlier release, or had too few rows to"
              + " hold any out. Fit it again.");
    }
    if (rule instanceof AlarmRule.Above above) {
      // A single normal score is the threshold at every rate.
      var only = NormalScores.of(new double[] {above.threshold()}, new long[] {1});
      return model.withCalibration(new Calibration(kept.distance(), only, false));
    }
    Threshold threshold = Threshold.kept(model, rate(rule));
    String remedy = "Set threshold to what detect then prints.";
    threshold.warning().ifPresent(doubt -> LOG.warn("{} {}", doubt, remedy));
    if (kept.theoretical()) {
      LOG.warn("The threshold comes from {}. {}", threshold.basis(), remedy);
    }
    return model;
  }

  private static double rate(@Nullable AlarmRule rule) {
    return rule instanceof AlarmRule.AtRate at ? at.falseAlarms() : Detection.USUAL_RATE;
  }

  /** Returns the roles in which a cursor has the numbers first, and then the levels. */
  public static Roles roles(SeriesColumns columns, ReadOptions reading) {
    return new Roles(
        Stream.concat(columns.numeric().stream(), columns.categories().stream()).toList(),
        columns.id(),
        columns.time(),
        reading);
  }

  /** Returns the check that a row with those roles has numbers where the model needs them. */
  public static RowWise.Check check(SeriesColumns columns) {
    int numbers = columns.numeric().size();
    return row -> IntStream.range(0, numbers).forEach(row::number);
  }

  /** Returns the columns that each row gains from a model with these outputs. */
  public static StructType added(List<String> outputs, boolean alarms) {
    var added = new StructType();
    for (String name : SeriesPredictions.addedTo(outputs)) {
      added = added.add(name, DataTypes.DoubleType);
    }
    return alarms
        ? added
            .add("score", DataTypes.DoubleType)
            .add("alarm", DataTypes.IntegerType)
            .add("cause", DataTypes.StringType)
        : added;
  }

  public StructType added() {
    return added(model.outputs(), alarms != null);
  }

  @Override
  public double step() {
    return model.code().step();
  }

  @Override
  public Track track(Consumer<String> warn) {
    return new RowTrack(warn);
  }

  private static @Nullable Double cell(double value) {
    return Double.isNaN(value) ? null : value;
  }

  private final class RowTrack implements Track {
    private final RowRunner runner = new RowRunner(model, rate(alarms));
    private final double[] numbers = new double[model.columns().numeric().size()];
    private final String[] levels = new String[model.columns().categories().size()];
    private final StepWarnings pace = new StepWarnings(model);
    private final Set<String> warned = new HashSet<>();
    private final Consumer<String> warn;

    RowTrack(Consumer<String> warn) {
      this.warn = warn;
    }

    @Override
    public void start(String id, @Nullable Memory memory) {
      if (memory == null || !runner.restore(memory.state(), fingerprint)) {
        runner.restart(0);
        if (memory != null && warned.add("model")) {
          warn.accept(
              "The model has changed, so each id's next %d rows get no prediction."
                  .formatted(model.context()));
        }
      }
    }

    @Override
    public @Nullable Object[] next(Cursor row, Moment time, boolean afterStray) {
      Arrays.setAll(numbers, row::number);
      Arrays.setAll(
          levels, k -> row.isMissingAsText(numbers.length + k) ? "" : row.text(numbers.length + k));
      if (afterStray) {
        runner.restart(0);
      }
      double since = runner.since(time.value(), time.remainder());
      runner.next(time.value(), time.remainder(), numbers, levels);
      pace.warning(time.value(), since).ifPresent(doubt -> warn.accept(row.where() + ": " + doubt));
      if (Double.isNaN(runner.score())) {
        explainNoScore(row, since);
      }
      return cells();
    }

    /** Tells of each reason once, since a dead sensor would otherwise fill the log. */
    private void explainNoScore(Cursor row, double since) {
      for (String reason : Unscored.reasons(model.code(), numbers, levels, since)) {
        if (warned.add(reason)) {
          warn.accept(
              "%s: %s. Rows get no results whenever that is so, and just after."
                  .formatted(row.where(), reason));
        }
      }
    }

    private @Nullable Object[] cells() {
      int p = predicts ? model.outputs().size() : 0;
      @Nullable Object[] cells = new Object[3 * p + (alarms == null ? 0 : 3)];
      for (int o = 0; o < p; o++) {
        cells[o] = cell(runner.prediction(o));
        cells[p + o] = cell(runner.lower(o));
        cells[2 * p + o] = cell(runner.upper(o));
      }
      if (alarms != null) {
        cells[3 * p] = cell(runner.score());
        cells[3 * p + 1] = runner.alarm() ? 1 : 0;
        cells[3 * p + 2] = runner.alarm() ? model.outputs().get(runner.cause()) : null;
      }
      return cells;
    }

    @Override
    public Object @Nullable [] end() {
      return null;
    }

    @Override
    public Memory memory() {
      return new Memory(runner.save(fingerprint), List.of());
    }
  }
}
