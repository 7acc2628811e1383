package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures a model of symbols beside the trigram of its training data. */
public final class SymbolErrors {

  private SymbolErrors() {}

  /**
   * Returns the figures, with the competition's among them if {@code contest} is given.
   *
   * @param level that of the durations' intervals
   * @param counted gives further counts of the data, once that has been read
   */
  public static Evaluation evaluate(
      FittedAutomaton model,
      Partitioned<Sequences> sequences,
      String source,
      @Nullable PautomacScore contest,
      double level,
      Supplier<Map<String, Object>> counted) {
    Performance found = sequences.fold("evaluating", new Performance.Pass(model));
    if (found.steps() == 0) {
      throw HankeliteException.badData(
          "There is no sequence to evaluate on in %s. Check the input, --from and --until.",
          source);
    }
    double perplexity = found.perplexity(found.model());
    double trigram = found.perplexity(found.trigram());
    var figures = new LinkedHashMap<String, Object>();
    figures.put("sequences", found.sequences());
    if (found.open() > 0) {
      figures.put("open", found.open());
    }
    figures.put("symbols", found.symbols());
    figures.put("unknown_symbols", found.unknownSymbols());
    figures.putAll(counted.get());
    figures.put("perplexity", perplexity);
    if (model.context().isPresent()) {
      figures.put("automaton_perplexity", found.perplexity(found.byOrder()));
    }
    figures.put("trigram_perplexity", trigram);
    if (found.guesses() > 0) {
      figures.put("accuracy", found.accuracy(found.model()));
      if (model.context().isPresent()) {
        figures.put("automaton_accuracy", found.accuracy(found.byOrder()));
      }
      figures.put("trigram_accuracy", found.accuracy(found.trigram()));
    }
    if (contest != null) {
      figures.put("pautomac_score", contest.model());
      figures.put("trigram_pautomac_score", contest.trigram());
      figures.put("optimal_pautomac_score", contest.optimum());
      figures.put("excess_percent", contest.excess(contest.model()));
      figures.put("trigram_excess_percent", contest.excess(contest.trigram()));
    }
    Optional<DurationErrors> durations =
        model
            .timing()
            .map(
                timing ->
                    sequences.fold("evaluating durations", new DurationErrors.Pass(model, level)));
    durations.ifPresent(errors -> figures.putAll(errors.figures()));
    return new Evaluation(
        figures,
        Gate.of("perplexity", perplexity, Map.of(Baseline.TRIGRAM, trigram), 0),
        remark(model),
        Map.of(),
        durations.map(DurationErrors::gates).orElse(List.of()));
  }

  private static String remark(FittedAutomaton model) {
    if (model.report().counts().containsKey(Endings.OPEN_COUNT)
        && model.columns().options().ends().isEmpty()) {
      return "Its fit found open cases, and any here count as ended. Fit it with --end to tell them"
          + " apart.";
    }
    return model.trigram().isUniform()
        ? "It has no training data, so its trigram is a uniform guess."
        : "";
  }
}
