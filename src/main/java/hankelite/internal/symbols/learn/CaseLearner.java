package hankelite.internal.symbols.learn;

import static java.util.stream.Collectors.joining;

import hankelite.CaseOptions;
import hankelite.FitOptions;
import hankelite.FitReport;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.schema.Counted;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.regression.CaseSurvey;
import hankelite.internal.symbols.regression.ContextLearner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits a log: settles which cases are open, learns the automata, and then what times and inputs
 * add.
 */
public final class CaseLearner implements AutoCloseable {
  private static final int SYMBOLS_NAMED = 8;

  private final Partitioned<Sequences> log;
  private final @Nullable CaseSurvey survey;
  private final SymbolColumns columns;
  private final Endings endings;
  private final SymbolLearner automata;

  /**
   * Reads the cases, which {@code source} names in messages, and which were read as {@code given}.
   */
  public CaseLearner(
      Partitioned<Sequences> log, String source, SymbolColumns given, FitOptions options) {
    this.log = log;
    CaseOptions asked = given.options();
    Progress progress = log.engine().progress();
    progress.plan(
        SymbolLearner.steps(
            options,
            asked.hasContext()
                ? List.of(ContextLearner.CHOOSING, ContextLearner.FINISHING)
                : List.of()));
    boolean timed = given.time() != null || given.format() == SymbolColumns.Format.XES;
    int sampled =
        asked.hasContext() || (timed && asked.ends().isEmpty()) ? CaseSurvey.SAMPLE_EVENTS : 0;
    survey =
        sampled == 0 && asked.ends().isEmpty()
            ? null
            : log.fold("reading", new CaseSurvey.Pass(source, asked, sampled));
    if (survey == null || asked.ends().isEmpty()) {
      columns = given;
      endings = survey == null ? Endings.ALL_ENDED : OpenCases.found(survey);
    } else {
      columns =
          given.endedBy(
              OpenCases.named(asked.ends(), survey, source, /* lenient= */ false, progress));
      endings = Endings.closedBy(columns.options().ends());
    }
    automata = new SymbolLearner(endings.counts(log), source, options);
  }

  /** Reads the cases and learns a model. */
  public static FittedAutomaton fit(
      Partitioned<Sequences> log, String source, SymbolColumns columns, FitOptions options) {
    try (var learner = new CaseLearner(log, source, columns, options)) {
      return learner.learn();
    }
  }

  /** Returns one line that says how the fit will go. */
  public String plan() {
    CaseOptions asked = columns.options();
    String inputs = Counted.of(asked.inputs().size(), "input");
    String added =
        !asked.durations() ? inputs : asked.inputs().isEmpty() ? "times" : "times and " + inputs;
    return automata.plan() + (asked.hasContext() ? " Then a regression adds " + added + "." : "");
  }

  /** Learns the model. Call it once. */
  public FittedAutomaton learn() {
    FittedAutomaton model = automata.learn(columns);
    FitReport.Builder report = automata.report();
    if (!endings.closing() && !endings.symbols().isEmpty()) {
      report.warning(
          "Counted as still open: %s. They stop at '%s', where older ones went on. Name the symbols that close a case with --end."
              .formatted(
                  Counted.of(Math.round(automata.openCases()), "recent case"),
                  endings.symbols().stream().limit(SYMBOLS_NAMED).collect(joining("', '"))));
    }
    if (survey != null && columns.options().hasContext()) {
      survey.blanks().forEach((input, blanks) -> report.count("blanks in " + input, blanks));
      model = model.with(new ContextLearner(model, log, survey, endings, report).learn());
      automata.compareWithTrigram();
    }
    return model.with(report.build());
  }

  @Override
  public void close() {
    automata.close();
  }
}
