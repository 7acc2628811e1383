package hankelite.internal.symbols.model;

import com.google.common.collect.Lists;
import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.exec.Step;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.Timing;
import hankelite.model.CaseEvent;
import hankelite.model.SymbolModel;
import hankelite.model.SymbolModel.Next;
import hankelite.model.WeightedAutomaton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The symbol model: a mixture of automata, a trigram to fall back on, what times and inputs add,
 * and how its data is read.
 */
public final class FittedAutomaton implements SymbolModel {
  public static final String KIND = "symbols";

  private static final long serialVersionUID = 1;

  /** Weights beyond this could overflow when a state is multiplied by them. */
  public static final double MAX_WEIGHT = 1e100;

  /** Keeps scores finite, yet leaves an exact model's probabilities as they are. */
  private static final double BARE_FLOOR = 1e-10;

  private static final int REACHES_KEPT = 16;

  private final Alphabet alphabet;
  private final List<Component> components;
  private final List<WeightedAutomaton> terms;
  private final Trigram trigram;
  private final SymbolColumns columns;
  private final FitReport report;
  private final @Nullable NormalCases normal;
  private final @Nullable ContextModel context;
  private final Endings endings;
  private final int fingerprint;
  private final Map<List<String>, Reach> reaches = new ConcurrentHashMap<>();

  public FittedAutomaton(
      Alphabet alphabet,
      List<Component> components,
      Trigram trigram,
      SymbolColumns columns,
      FitReport report) {
    this(alphabet, components, trigram, columns, report, null, null);
  }

  private FittedAutomaton(
      Alphabet alphabet,
      List<Component> components,
      Trigram trigram,
      SymbolColumns columns,
      FitReport report,
      @Nullable NormalCases normal,
      @Nullable ContextModel context) {
    this.normal = normal;
    this.context = context;
    this.endings = Endings.closedBy(columns.options().ends());
    this.alphabet = alphabet;
    this.components = List.copyOf(components);
    this.terms =
        components.stream().map(c -> c.predictor().automaton(alphabet).scaled(c.share())).toList();
    this.trigram = trigram;
    this.columns = columns;
    this.report = report;
    this.fingerprint =
        fingerprint(alphabet, components) + (context == null ? 0 : context.fingerprint());
  }

  /** Wraps an automaton that has no training data, so that its fallback is uniform. */
  public static FittedAutomaton of(
      WeightedAutomaton automaton, SymbolColumns columns, String origin) {
    Predictor predictor = Predictor.of(automaton);
    if (!predictor.isWithin(MAX_WEIGHT)) {
      throw HankeliteException.badData(
          "The automaton (%s) has weights past the limit of %.0e. Scale them down.",
          origin, MAX_WEIGHT);
    }
    // Symbols such as True would never be read under the current rules.
    boolean labeled =
        Labels.ofSymbols(automaton.symbols(), Rules.CURRENT).equals(automaton.symbols());
    return new FittedAutomaton(
        new Alphabet(automaton.symbols()),
        List.of(new Component(predictor, 1, BARE_FLOOR)),
        new Trigram(automaton.symbols().size(), new Tally()),
        labeled ? columns : columns.under(Rules.VERSION_1),
        FitReport.builder().setting("origin", origin).metric("perplexity").build());
  }

  /** Returns this model with what normal cases look like to it, if that is known. */
  public FittedAutomaton knowing(Optional<NormalCases> cases) {
    return new FittedAutomaton(
        alphabet, components, trigram, columns, report, cases.orElse(null), context);
  }

  public FittedAutomaton with(ContextModel added) {
    return new FittedAutomaton(alphabet, components, trigram, columns, report, normal, added);
  }

  public FittedAutomaton with(FitReport other) {
    return new FittedAutomaton(alphabet, components, trigram, columns, other, normal, context);
  }

  public Optional<ContextModel> context() {
    return Optional.ofNullable(context);
  }

  public Optional<Timing> timing() {
    return context().map(ContextModel::timing);
  }

  public Timing timingOrRefuse() {
    return timing()
        .orElseThrow(
            () ->
                HankeliteException.usage(
                    "This model knows no durations. Fit it again with --durations."));
  }

  /** Returns which cases are open, by the symbols that the model was told close one. */
  public Endings endings() {
    return endings;
  }

  public Optional<NormalCases> normal() {
    return Optional.ofNullable(normal);
  }

  /** Returns what alarms need, or refuses if the model lacks it. */
  public NormalCases normalOrRefuse() {
    if (normal == null) {
      throw HankeliteException.usage(
          "This model does not know what normal cases score: it is from an earlier release, was"
              + " not fitted to data, or had too few cases. Fit it again, or give detect normal"
              + " cases with --calibrate.");
    }
    return normal;
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int states() {
    return terms.stream().mapToInt(WeightedAutomaton::states).sum();
  }

  @Override
  public FitReport report() {
    return report;
  }

  @Override
  public WeightedAutomaton automaton() {
    return terms.stream().reduce(WeightedAutomaton::plus).orElseThrow();
  }

  public Alphabet alphabet() {
    return alphabet;
  }

  public List<Component> components() {
    return components;
  }

  public Trigram trigram() {
    return trigram;
  }

  public SymbolColumns columns() {
    return columns;
  }

  public NextSymbols nextSymbols() {
    return new NextSymbols(components, trigram);
  }

  public Prefix prefix() {
    return new Prefix(nextSymbols(), context);
  }

  /** Returns the numbers of some events' symbols, which are labels already. */
  public int[] encode(List<CaseEvent> events) {
    return alphabet.encode(Lists.transform(events, CaseEvent::symbol));
  }

  private List<String> labels(List<String> symbols) {
    return Labels.ofSymbols(symbols, columns.reading().rules());
  }

  @Override
  public Score score(List<String> symbols) {
    return scoreOf(symbols.stream().map(CaseEvent::of).toList());
  }

  /** Returns the same for events, whose times and inputs bear on the probabilities. */
  public Score scoreOf(List<CaseEvent> events) {
    List<String> sequence = labels(Lists.transform(events, CaseEvent::symbol));
    int[] string = alphabet.encode(sequence);
    var all = new double[string.length + 1];
    Prefix prefix = prefix();
    prefix.run(string, events, (t, outcome) -> all[t] = Math.log(prefix.distribution()[outcome]));
    double[] logs =
        string.length > 0 && endings.isOpen(events) ? Arrays.copyOf(all, string.length) : all;
    int worst = 0;
    for (int t = 1; t < logs.length; t++) {
      worst = logs[t] < logs[worst] ? t : worst;
    }
    int unknown = (int) Arrays.stream(string).filter(s -> s > alphabet.size()).count();
    // The sum of the terms' weights, relative to the largest so that it cannot underflow.
    var weights = terms.stream().map(term -> term.logWeight(sequence)).toList();
    double largest = weights.stream().mapToDouble(w -> w.logAbs()).max().orElseThrow();
    double relative =
        weights.stream()
            .filter(w -> w.sign() != 0)
            .mapToDouble(w -> w.sign() * Math.exp(w.logAbs() - largest))
            .sum();
    return new Score(
        Arrays.stream(logs).sum(),
        relative == 0 ? 0 : relative * Math.exp(largest),
        largest + Math.log(Math.abs(relative)),
        logs[worst],
        worst + 1,
        unknown);
  }

  @Override
  public List<Step> steps(List<String> sequence) {
    return stepsOf(sequence.stream().map(CaseEvent::of).toList());
  }

  public List<Step> stepsOf(List<CaseEvent> events) {
    OpenCase runner = runner();
    var steps = new ArrayList<Step>();
    events.forEach(event -> steps.add(runner.read(event)));
    steps.add(runner.end());
    return steps;
  }

  @Override
  public List<Next> next(List<String> prefix, int count) {
    return runner().after(prefix).next(count);
  }

  @Override
  public double reach(List<String> prefix, Collection<String> symbols) {
    return runner().after(prefix).reach(symbols);
  }

  @Override
  public OpenCase runner() {
    var runner = new OpenCase(this);
    runner.reset();
    return runner;
  }

  /** Returns the number of a symbol as a user wrote it. */
  int code(String symbol) {
    return alphabet.code(labels(List.of(symbol)).get(0));
  }

  public boolean knows(String symbol) {
    return code(symbol) < alphabet.size();
  }

  /** Solves for some targets, or remembers having done so. */
  Reach solved(Collection<String> symbols) {
    if (reaches.size() > REACHES_KEPT) {
      reaches.clear();
    }
    return reaches.computeIfAbsent(List.copyOf(symbols), targets -> Reach.of(this, targets));
  }

  /** Returns a hash of the symbols and weights, which is the same in every process. */
  int fingerprint() {
    return fingerprint;
  }

  private static int fingerprint(Alphabet alphabet, List<Component> components) {
    int hash = alphabet.names().hashCode();
    for (Component component : components) {
      Predictor weights = component.predictor();
      Object[] parts = {hash, weights.initial(), weights.moves(), weights.outcomes()};
      hash = Arrays.deepHashCode(parts);
    }
    return hash;
  }
}
