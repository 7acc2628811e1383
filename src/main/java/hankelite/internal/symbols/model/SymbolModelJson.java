package hankelite.internal.symbols.model;

import hankelite.CaseOptions;
import hankelite.FitReport;
import hankelite.internal.schema.Limits;
import hankelite.internal.store.JsonValue;
import hankelite.internal.symbols.alarm.NormalCasesJson;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.Input;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A symbol model inside a model file. Every size is that of a list in the file, so a file cannot
 * claim more than it holds.
 */
public final class SymbolModelJson {

  private static final double MAX_COUNT = 1e18;
  private static final double LEAST_FLOOR = 1e-12;

  private SymbolModelJson() {}

  /** Returns the fields that follow the envelope, the report among them. */
  public static Map<String, Object> write(FittedAutomaton model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("input", model.columns());
    json.put("report", model.report());
    json.put("symbols", model.alphabet().names());
    json.put("automata", model.components().stream().map(SymbolModelJson::writeComponent).toList());
    json.put("trigrams", model.trigram().counts());
    model.normal().ifPresent(normal -> json.put("normal", NormalCasesJson.of(normal)));
    model.context().ifPresent(context -> json.put("context", context));
    return json;
  }

  /** Reads the object that holds the fields of {@link #write}. */
  public static FittedAutomaton read(JsonValue json) {
    List<String> symbols = json.get("symbols").listOf(String.class);
    json.get("symbols").require(Set.copyOf(symbols).size() == symbols.size(), "distinct names");
    int d = symbols.size();
    json.get("symbols")
        .require(d <= Limits.MAX_SYMBOLS, "at most " + Limits.MAX_SYMBOLS + " names");
    JsonValue automata = json.get("automata");
    List<Component> components = automata.list(automaton -> readComponent(automaton, d));
    double shares = components.stream().mapToDouble(Component::share).sum();
    automata.require(Math.abs(shares - 1) < 1e-6, "a list whose shares add up to 1");
    double states = components.stream().mapToDouble(c -> c.predictor().states()).sum();
    automata.require(
        Math.max(1, d) * states * states <= Limits.MAX_WEIGHTS,
        "within the limit of " + Limits.MAX_WEIGHTS + " weights");
    FittedAutomaton model =
        new FittedAutomaton(
                new Alphabet(symbols),
                components,
                readTrigram(json.get("trigrams"), d),
                json.get("input").as(SymbolColumns.class),
                json.get("report").as(FitReport.class))
            .knowing(json.optional("normal").map(normal -> NormalCasesJson.read(normal, d)));
    CaseOptions options = model.columns().options();
    if (!options.hasContext()) {
      return model;
    }
    ContextModel context = ContextModel.read(json.get("context"), d);
    json.get("context")
        .require(
            context.coding().timed() == options.durations()
                && context.coding().inputs().stream()
                    .map(Input::name)
                    .toList()
                    .equals(options.inputs()),
            "that of the durations and inputs under 'input'");
    return model.with(context);
  }

  private static Map<String, Object> writeComponent(Component component) {
    var json = new LinkedHashMap<String, Object>();
    json.put("share", component.share());
    json.put("floor", component.floor());
    json.put("initial", component.predictor().initial());
    json.put("transitions", component.predictor().moves());
    json.put("outcomes", component.predictor().outcomes());
    json.put("restart", component.predictor().restart());
    return json;
  }

  private static Component readComponent(JsonValue json, int d) {
    double[] initial = json.get("initial").as(double[].class);
    int n = initial.length;
    json.get("initial").require(n > 0, "at least one weight");
    List<double[][]> moves = json.get("transitions").list(move -> move.matrix(n, n));
    json.get("transitions").require(moves.size() == d, "one matrix for each symbol");
    double[][] outcomes = json.get("outcomes").matrix(n, d + 1);
    double[] restart = json.get("restart").vector(n);
    var predictor = new Predictor(initial, moves.toArray(double[][][]::new), outcomes, restart);
    json.require(
        predictor.isWithin(FittedAutomaton.MAX_WEIGHT),
        "made of weights within ±" + FittedAutomaton.MAX_WEIGHT);
    return new Component(predictor, fraction(json.get("share")), fraction(json.get("floor")));
  }

  private static double fraction(JsonValue json) {
    json.require(json.number() >= LEAST_FLOOR && json.number() <= 1, "above 0 and at most 1");
    return json.number();
  }

  private static Trigram readTrigram(JsonValue json, int d) {
    var counts = new Tally();
    for (double[] row : json.list(trigram -> trigram.vector(4))) {
      json.require(
          Arrays.stream(row, 0, 3).allMatch(s -> s >= 0 && s <= d && s == Math.rint(s))
              && row[3] > 0
              && row[3] <= MAX_COUNT,
          "rows of three symbol numbers and a positive count");
      counts.add(Trigram.key(d, (int) row[0], (int) row[1], (int) row[2]), row[3]);
    }
    return new Trigram(d, counts);
  }
}
