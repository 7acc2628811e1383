package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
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
import hankelite.internal.symbols.model.Sequences;
import java.util.List;
import java.util.function.Consumer;

/**
 * What {@code detect} does with a model of symbols: sets a threshold, and then scores the input.
 */
record SymbolDetection(FittedAutomaton model, Request request, Detection asked) {
  private static final String NOUN = "sequence";
  private static final String MISREAD =
      " If these are not events, check --format, or name a table's columns with --id and --symbol.";
  private static final List<Column> COLUMNS =
      List.of(
          Column.text("id"),
          Column.number("score"),
          Column.whole("alarm"),
          Column.text("cause"),
          Column.whole("position"));

  private record Calibrated(FittedAutomaton model, Threshold threshold) {}

  Detection.Result run(Consumer<Predictions> write) {
    try (SymbolInput data = open(request.files())) {
      data.checkLabel(asked.label());
      Calibrated calibrated = calibrate();
      var detector = new Detector(calibrated.model, calibrated.threshold.value(), asked.open());
      Partitioned<Sequences> cases = data.labeled(Interval.ALL, asked.label());
      var unknown = new UnknownSymbols(model, cases.engine().sideResults());
      Partitioned<List<Verdict>> verdicts = unknown.watch(cases).map(detector::verdicts).cached();
      try {
        AlarmTally tally = verdicts.fold("scoring", new Detector.Counting());
        unknown.tell(
            request.session().progress(), "Such a symbol makes its case strange." + MISREAD);
        data.withIds(write).accept(new Predictions(COLUMNS, verdicts.map(SymbolDetection::rows)));
        return new Detection.Result(NOUN, calibrated.threshold, tally, null);
      } finally {
        verdicts.release();
      }
    }
  }

  private SymbolInput open(InputFiles files) {
    return new SymbolJobs(model, request.withFiles(files)).input();
  }

  private Calibrated calibrate() {
    InputFiles files = asked.calibration();
    if (files == null) {
      return asKept(model, "that the fit held out in turn");
    }
    try (SymbolInput normal = open(files)) {
      Partitioned<Sequences> cases = normal.sequences(Interval.ALL);
      var unknown = new UnknownSymbols(model, cases.engine().sideResults());
      Calibrated calibrated =
          model.normal().isPresent()
              ? withThresholdFrom(unknown.watch(cases), normal.source())
              : withSummaryFrom(unknown.watch(cases), normal.source());
      unknown.tell(
          request.session().progress(),
          "In --calibrate they pass for normal, which may silence alarms." + MISREAD);
      return calibrated;
    }
  }

  private Calibrated withSummaryFrom(Partitioned<Sequences> normal, String source) {
    FittedAutomaton knowing =
        model.knowing(CaseCalibrator.of(model, normal.map(Sequences::counts), source));
    if (knowing.normal().isEmpty()) {
      throw HankeliteException.badData(
          "%s has too few sequences to calibrate this model. It needs at least %d, and %s for"
              + " the rate that was asked for.",
          source,
          CaseCalibrator.LEAST_CASES,
          Counted.of((long) Math.ceil(1 / asked.falseAlarms()), NOUN));
    }
    return asKept(knowing, "of --calibrate");
  }

  private Calibrated asKept(FittedAutomaton knowing, String origin) {
    return calibrated(knowing, knowing.normalOrRefuse(), origin);
  }

  private Calibrated withThresholdFrom(Partitioned<Sequences> normal, String source) {
    NormalScores scores = normal.fold("calibrating", new Detector.Calibrating(model, asked.open()));
    if (scores.count() == 0) {
      throw HankeliteException.badData(
          "There is no sequence to calibrate on in %s. Check --calibrate.", source);
    }
    return calibrated(model, scores, "of --calibrate");
  }

  private Calibrated calibrated(FittedAutomaton knowing, Threshold.Normal normal, String origin) {
    String basis =
        "%s%s %s"
            .formatted(
                asked.open() ? "prefixes of " : "", Counted.of(normal.count(), NOUN), origin);
    Threshold threshold = Threshold.of(normal, asked.falseAlarms(), 0, NOUN, basis);
    threshold.warning().ifPresent(request.session().progress()::warn);
    return new Calibrated(knowing, threshold);
  }

  private static List<Object[]> rows(List<Verdict> block) {
    return block.stream()
        .map(v -> new Object[] {v.id(), v.score(), v.alarm() ? 1L : 0L, v.cause(), v.position()})
        .toList();
  }
}
