package hankelite.internal.series.io;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.LiveModel.Track;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.pipe.PipeRun;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Rendering;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Pipe;
import hankelite.internal.quality.Incident;
import hankelite.internal.quality.Truth;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.model.Findings;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.RowRunner;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Moment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code detect} does for a series whose rows come in a pipe. Not thread-safe. */
public final class SeriesPipe {
  private static final Object[] UNWRITTEN = {};

  private final Pipe pipe;
  private final FittedSeries model;
  private final double threshold;
  private final Interval period;
  private final Roles roles;

  /** The place of the label among the columns that are read, or −1. */
  private final int label;

  private final Findings findings = new Findings();
  private boolean begun;
  private Consumer<Told> write = told -> {};

  /** An incident, and the row that brought news of it. */
  private record Told(Incident incident, Cursor row) {}

  private SeriesPipe(
      Pipe pipe,
      FittedSeries model,
      double threshold,
      ReadOptions reading,
      @Nullable String label) {
    this.pipe = pipe;
    this.model = model;
    this.threshold = threshold;
    period = pipe.period().interval(model.columns().time(), reading);
    roles =
        LiveSeries.roles(model.columns(), reading, Stream.ofNullable(label).toArray(String[]::new));
    this.label = label == null ? -1 : roles.values().size() - 1;
  }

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
    Calibrated calibrated = Calibrated.of(model, asked, pipe::request, progress);
    Calibration kept = model.calibration();
    // The summary comes only at the end, which a live feed may never reach.
    if (asked.calibration() == null && kept != null && kept.theoretical()) {
      progress.note("The threshold comes from " + calibrated.threshold().basis() + ".");
    }
    var run =
        new SeriesPipe(
            pipe,
            calibrated.model().withColumns(named),
            calibrated.threshold().value(),
            reading,
            asked.label());
    PipeRun.run(
        pipe, run.new Live(), pipe.rows() == null ? List.of() : AlarmCells.OF_A_ROW, run::start);
    SeriesAlarms.warnIfEmpty(run.period, run.findings.rows, progress);
    return calibrated.result(run.findings);
  }

  private void start(boolean jsonInput, List<String> names) {
    Pipe.Outlet outlet = pipe.incidents();
    if (outlet == null) {
      return;
    }
    boolean json = outlet.format().settle(jsonInput);
    String id = roles.id();
    List<Column> columns =
        AlarmCells.ofIncidents(
            id == null ? List.of() : Names.parts(names, id).stream().map(Column::text).toList(),
            new Column("time", Column.Type.NUMERALS, null));
    Output.requireDistinct(columns, "The table of incidents", /* text= */ true);
    print(outlet, json ? new byte[0] : Rendering.csvHeader(columns));
    write =
        told -> {
          List<Object> key = id == null ? List.of() : told.row.cells(roles.values().size());
          List<Object[]> rows =
              List.<Object[]>of(AlarmCells.of(key, told.incident, Object::toString));
          print(outlet, json ? Rendering.jsonLines(columns, rows) : Rendering.csv(columns, rows));
        };
  }

  private static void print(Pipe.Outlet outlet, byte[] text) {
    outlet.out().print(new String(text, StandardCharsets.UTF_8));
    outlet.out().flush();
  }

  /** It never leaves the process, so its states need no real checksum of their model. */
  @SuppressWarnings("serial")
  private final class Live implements LiveModel {
    @Override
    public Roles roles() {
      return roles;
    }

    @Override
    public double step() {
      return model.code().step();
    }

    @Override
    public Track track(Consumer<String> warn) {
      return new Counting(warn);
    }
  }

  /** An id's state begins with how long its fault has waited for an alarm. */
  private final class Counting extends SeriesTrack {
    private String id = "";
    private long waited;
    private boolean entered;
    private final GarbledSensors sensors;

    Counting(Consumer<String> warn) {
      super(model, roles, RowRunner.scoring(model, threshold), 0, warn);
      sensors = new GarbledSensors(model.outputs().size(), warn);
    }

    @Override
    void readNumbers(Cursor row, double[] into) {
      sensors.read(id, row, into);
    }

    @Override
    public void start(String next, LiveModel.@Nullable Memory memory) {
      id = next;
      byte[] state = memory == null ? new byte[Long.BYTES] : memory.state();
      waited = Longs.fromByteArray(state);
      byte[] rest = Arrays.copyOfRange(state, Long.BYTES, state.length);
      super.start(next, memory == null ? null : new LiveModel.Memory(rest, List.of()));
      entered = runner.lastTime() >= period.from();
    }

    @Override
    public LiveModel.Memory memory() {
      return new LiveModel.Memory(
          Bytes.concat(Longs.toByteArray(waited), super.memory().state()), List.of());
    }

    /** Reads the label first, so that a bad one changes no state. */
    @Override
    public @Nullable Object[] next(Cursor row, Moment time) {
      Truth truth = label < 0 ? Truth.UNKNOWN : row.truth(label);
      if (!begun) {
        begun = true;
        Bounds.otherScale(period, time.value()).ifPresent(pipe.session().progress()::warn);
      }
      if (time.value() < period.until()) {
        read(row, time);
      }
      if (!period.contains(time.value())) {
        return UNWRITTEN;
      }
      waited =
          findings.add(
              id,
              runner,
              truth,
              !entered,
              waited,
              told -> write.accept(new Told(told.incident(), row)));
      entered = true;
      if (pipe.rows() == null) {
        return UNWRITTEN;
      }
      @Nullable Object[] cells = new Object[AlarmCells.OF_A_ROW.size()];
      putAlarm(cells, 0);
      return cells;
    }
  }
}
