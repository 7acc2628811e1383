package hankelite.internal.symbols.model;

import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.model.SymbolModel;
import hankelite.model.WeightedAutomaton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The symbol model: a mixture of automata, a trigram to fall back on, and how its data is read. */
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
  private final int fingerprint;
  private final Map<List<String>, Reach> reaches = new ConcurrentHashMap<>();

  public FittedAutomaton(
      Alphabet alphabet,
      List<Component> components,
      Trigram trigram,
      SymbolColumns columns,
      FitReport report) {
    this(alphabet, components, trigram, columns, report, null);
  }

  private FittedAutomaton(
      Alphabet alphabet,
      List<Component> components,
      Trigram trigram,
      SymbolColumns columns,
      FitReport report,
      @Nullable NormalCases normal) {
    this.normal = normal;
    this.alphabet = alphabet;
    this.components = List.copyOf(components);
    this.terms =
        components.stream().map(c -> c.predictor().automaton(alphabet).scaled(c.share())).toList();
    this.trigram = trigram;
    this.columns = columns;
    this.report = report;
    this.fingerprint = fingerprint(alphabet, components);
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
    return new FittedAutomaton(alphabet, components, trigram, columns, report, cases.orElse(null));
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

  private List<String> labels(List<String> symbols) {
    return Labels.ofSymbols(symbols, columns.reading().rules());
  }

  @Override
  public Score score(List<String> symbols) {
    List<String> sequence = labels(symbols);
    int[] string = alphabet.encode(sequence);
    var logs = new double[string.length + 1];
    nextSymbols().run(string, (t, outcome, model, baseline) -> logs[t] = Math.log(model[outcome]));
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
    OpenCase runner = runner();
    var steps = new ArrayList<Step>();
    sequence.forEach(symbol -> steps.add(runner.read(symbol)));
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
