package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.LiveModel.Track;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.pipe.PipeRun;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Pipe;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.symbols.model.Detector;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.time.Moment;
import hankelite.model.SymbolModel.Alarm;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code detect} does for events that come in a pipe. Each is answered as its case's last so
 * far.
 */
public final class CasePipe {
  private CasePipe() {}

  public static Detection.Result run(FittedAutomaton model, Detection asked, Pipe pipe) {
    SymbolColumns own = model.columns();
    SymbolColumns given = SymbolJobs.columns(pipe.keys(), pipe.reading());
    // A line's delimiter says nothing about a table.
    SymbolColumns names =
        own.symbol() == null ? given.under(own.reading().rules()) : own.overriddenBy(given);
    if (names.id() == null
        || names.symbol() == null
        || (given.format() != null && given.format() != SymbolColumns.Format.TABLE)) {
      throw HankeliteException.usage(
          "--input - follows a table with one event a row. Name its columns with --id and --symbol,"
              + " or pass a file.");
    }
    var open =
        new Detection(asked.falseAlarms(), asked.calibration(), asked.label(), /* open= */ true);
    var calibrated =
        SymbolDetection.calibrate(model, open, pipe::request, pipe.session().progress());
    var live =
        new Live(
            calibrated,
            new Roles(
                Stream.concat(Stream.of(names.symbol()), Stream.ofNullable(asked.label())).toList(),
                names.id(),
                names.time(),
                names.reading()),
            new AlarmTally());
    PipeRun.run(pipe, live, SymbolDetection.ALARM_COLUMNS, (json, columns) -> {});
    return new Detection.Result("event", calibrated.threshold(), live.tally, null);
  }

  /** It never leaves the process. */
  private record Live(SymbolDetection.Calibrated calibrated, Roles roles, AlarmTally tally)
      implements LiveModel {
    @Override
    public double step() {
      return 0;
    }

    @Override
    public Track track(Consumer<String> warn) {
      return new Scoring(this, calibrated.model().runner(), warn, new HashSet<>());
    }
  }

  private record Scoring(Live live, OpenCase running, Consumer<String> warn, Set<String> unknown)
      implements LiveModel.Track {
    private static final int UNKNOWN_NAMED = 5;

    @Override
    public void start(String id, LiveModel.@Nullable Memory memory) {
      if (memory == null) {
        running.reset();
      } else {
        running.restore(memory.state());
      }
    }

    @Override
    public @Nullable Object[] next(Cursor row, Moment time) {
      String symbol = LiveCases.symbol(row);
      Truth truth = live.roles.values().size() > 1 ? row.truth(1) : Truth.UNKNOWN;
      if (unknown.size() < UNKNOWN_NAMED
          && !live.calibrated.model().knows(symbol)
          && unknown.add(symbol)) {
        warn.accept(
            "The model has never seen "
                + Names.quote(symbol)
                + ". Such a symbol makes its case strange.");
      }
      running.read(symbol);
      Alarm alarm = running.alarmAbove(live.calibrated.threshold().value(), /* open= */ true);
      live.tally.add(alarm.score(), alarm.raised(), truth);
      return SymbolDetection.cells(Detector.Verdict.of("", alarm, truth)).toArray();
    }

    @Override
    public @Nullable Object @Nullable [] end() {
      return null;
    }

    @Override
    public LiveModel.Memory memory() {
      return new LiveModel.Memory(running.save(), List.of());
    }
  }
}
