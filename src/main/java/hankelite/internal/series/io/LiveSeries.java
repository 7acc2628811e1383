package hankelite.internal.series.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.quality.Threshold;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Moment;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A model of series, as it adds predictions and perhaps alarms to the rows of a data frame.
 *
 * @param fingerprint tells this model's saved states from those of any other
 * @param alarms whether a row gains a score and an alarm after its predictions and their intervals
 */
public record LiveSeries(FittedSeries model, long fingerprint, boolean alarms, double threshold)
    implements LiveModel {

  private static final Logger LOG = LoggerFactory.getLogger("hankelite.ml");

  /** Prepares a run, and warns if its threshold is in doubt. */
  public static LiveSeries of(FittedSeries model, long fingerprint, @Nullable AlarmRule rule) {
    Calibration kept = model.calibration();
    if (rule == null) {
      // The incidents are kept all the same, so that a query may ask for alarms later.
      double usual = kept == null ? Double.NaN : kept.threshold(Detection.USUAL_RATE).value();
      return new LiveSeries(model, fingerprint, false, usual);
    } else if (kept == null) {
      throw HankeliteException.usage(
          "The model cannot raise alarms: it is from an earlier release, or had too few rows to"
              + " hold any out. Fit it again.");
    } else if (rule instanceof AlarmRule.Above above) {
      return new LiveSeries(model, fingerprint, true, above.threshold());
    }
    Threshold threshold = kept.threshold(((AlarmRule.AtRate) rule).falseAlarms());
    String remedy = "Set threshold to what detect then prints.";
    threshold.warning().ifPresent(doubt -> LOG.warn("{} {}", doubt, remedy));
    if (kept.theoretical()) {
      LOG.warn("The threshold comes from {}.", threshold.basis());
    }
    return new LiveSeries(model, fingerprint, true, threshold.value());
  }

  /**
   * Returns the roles in which a cursor has the numbers first, then the levels, and then others.
   */
  public static Roles roles(SeriesColumns columns, ReadOptions reading, String... others) {
    return new Roles(
        Stream.of(columns.numeric(), columns.categories(), List.of(others))
            .flatMap(List::stream)
            .toList(),
        columns.id(),
        columns.time(),
        reading);
  }

  @Override
  public Roles roles() {
    return roles(model.columns(), model.reading());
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
    for (Column column : alarms ? AlarmCells.OF_A_ROW : List.<Column>of()) {
      boolean flag = column.type() == Column.Type.WHOLE;
      added = added.add(column.name(), flag ? DataTypes.IntegerType : column.field().dataType());
    }
    return added;
  }

  public StructType added() {
    return added(model.outputs(), alarms);
  }

  @Override
  public double step() {
    return model.code().step();
  }

  @Override
  public Track track(Consumer<String> warn) {
    int p = model.outputs().size();
    return new SeriesTrack(model, roles(), new RowRunner(model, threshold), fingerprint, warn) {
      @Override
      public @Nullable Object[] next(Cursor row, Moment time) {
        read(row, time);
        @Nullable Object[] cells = new Object[3 * p + (alarms ? AlarmCells.OF_A_ROW.size() : 0)];
        for (int o = 0; o < p; o++) {
          cells[o] = AlarmCells.number(runner.prediction(o));
          cells[p + o] = AlarmCells.number(runner.lower(o));
          cells[2 * p + o] = AlarmCells.number(runner.upper(o));
        }
        if (alarms) {
          putAlarm(cells, 3 * p);
          cells[3 * p + 1] = runner.alarm() ? 1 : 0;
        }
        return cells;
      }
    };
  }
}
