package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.quality.Threshold;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.symbols.learn.CaseCalibrator;
import hankelite.internal.symbols.model.Detector;
import hankelite.internal.symbols.model.Detector.Verdict;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Judge;
import hankelite.internal.symbols.model.Sequences;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code detect} does with a model of symbols: sets a threshold, and then scores the input.
 */
record SymbolDetection(FittedAutomaton model, Request request, Detection asked) {
  static final List<Column> ALARM_COLUMNS =
      List.of(
          Column.number("score"),
          Column.whole("alarm"),
          Column.text("cause"),
          Column.whole("position"),
          Column.text("kind"));

  private static final String NOUN = "sequence";
  private static final String MISREAD =
      " If these are not events, check --format, or name a table's columns with --id and --symbol.";

  record Calibrated(FittedAutomaton model, Threshold threshold) {}

  Detection.Result run(Consumer<Predictions> write) {
    String now = request.timing().now();
    if (now != null) {
      model.timingOrRefuse();
    }
    try (SymbolInput data = new SymbolJobs(model, request).input(/* withContext= */ now != null)) {
      data.checkLabel(asked.label());
      Progress progress = request.session().progress();
      Calibrated calibrated = calibrate(model, asked, request::withFiles, progress);
      var judge =
          Judge.of(
              calibrated.threshold.value(),
              asked.falseAlarms(),
              now == null ? null : data.now(now));
      var detector = new Detector(calibrated.model, judge, asked.open());
      Partitioned<Sequences> cases = data.labeled(Interval.ALL, asked.label());
      var unknown = Unfamiliar.of(model, cases);
      Partitioned<List<Verdict>> verdicts = unknown.watch(cases).map(detector::verdicts).cached();
      try {
        AlarmTally tally = verdicts.fold("scoring", new Detector.Counting());
        unknown.tell(progress, "Such a symbol makes its case strange." + MISREAD);
        List<Column> columns =
            Stream.concat(Stream.of(Column.text("id")), ALARM_COLUMNS.stream()).toList();
        data.withIds(write).accept(new Predictions(columns, verdicts.map(SymbolDetection::rows)));
        return new Detection.Result(NOUN, calibrated.threshold, tally, null);
      } finally {
        verdicts.release();
      }
    }
  }

  /** Sets the threshold, on the files of {@code --calibrate} if there are any. */
  static Calibrated calibrate(
      FittedAutomaton model,
      Detection asked,
      Function<InputFiles, Request> request,
      Progress progress) {
    InputFiles files = asked.calibration();
    if (files == null) {
      return calibrated(
          model, model.normalOrRefuse(), asked, "that the fit held out in turn", progress);
    }
    try (SymbolInput normal =
        new SymbolJobs(model, request.apply(files)).input(/* withContext= */ false)) {
      Partitioned<Sequences> all = normal.sequences(Interval.ALL);
      var unknown = Unfamiliar.of(model, all);
      Partitioned<Sequences> cases = unknown.watch(all);
      FittedAutomaton knowing =
          model.normal().isPresent()
              ? model
              : withSummaryFrom(model, cases, normal.source(), asked);
      Threshold.Normal scores =
          model.normal().isPresent()
              ? scores(model, cases, normal.source(), asked)
              : knowing.normalOrRefuse();
      Calibrated calibrated = calibrated(knowing, scores, asked, "of --calibrate", progress);
      unknown.tell(
          progress, "In --calibrate they pass for normal, which may silence alarms." + MISREAD);
      return calibrated;
    }
  }

  private static FittedAutomaton withSummaryFrom(
      FittedAutomaton model, Partitioned<Sequences> normal, String source, Detection asked) {
    FittedAutomaton knowing =
        model.knowing(CaseCalibrator.of(model, model.endings().counts(normal), source));
    if (knowing.normal().isEmpty()) {
      throw HankeliteException.badData(
          "%s has too few sequences to calibrate this model. It needs at least %d, and %s for"
              + " the rate that was asked for.",
          source,
          CaseCalibrator.LEAST_CASES,
          Counted.of((long) Math.ceil(1 / asked.falseAlarms()), NOUN));
    }
    return knowing;
  }

  private static NormalScores scores(
      FittedAutomaton model, Partitioned<Sequences> normal, String source, Detection asked) {
    NormalScores scores = normal.fold("calibrating", new Detector.Calibrating(model, asked.open()));
    if (scores.count() == 0) {
      throw HankeliteException.badData(
          "There is no sequence to calibrate on in %s. Check --calibrate.", source);
    }
    return scores;
  }

  private static Calibrated calibrated(
      FittedAutomaton knowing,
      Threshold.Normal normal,
      Detection asked,
      String origin,
      Progress progress) {
    String basis =
        "%s%s %s"
            .formatted(
                asked.open() ? "prefixes of " : "", Counted.of(normal.count(), NOUN), origin);
    Threshold threshold = Threshold.of(normal, asked.falseAlarms(), 0, NOUN, basis);
    threshold.warning().ifPresent(progress::warn);
    return new Calibrated(knowing, threshold);
  }

  /** Returns a value for each of {@link #ALARM_COLUMNS}. */
  static Stream<@Nullable Object> cells(Verdict v) {
    return Arrays.stream(
        new @Nullable Object[] {v.score(), v.alarm() ? 1L : 0L, v.cause(), v.position(), v.kind()});
  }

  private static List<Object[]> rows(List<Verdict> block) {
    return block.stream().map(v -> Stream.concat(Stream.of(v.id()), cells(v)).toArray()).toList();
  }
}
