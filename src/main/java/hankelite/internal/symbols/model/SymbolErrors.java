package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.quality.Baseline;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Gate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures a model of symbols beside the trigram of its training data. */
public final class SymbolErrors {

  private SymbolErrors() {}

  /** Returns the figures, with the competition's among them if {@code contest} is given. */
  public static Evaluation evaluate(
      FittedAutomaton model,
      Partitioned<Sequences> sequences,
      String source,
      @Nullable PautomacScore contest) {
    Performance found = sequences.fold("evaluating", new Performance.Pass(model));
    if (found.sequences() == 0) {
      throw HankeliteException.badData(
          "There is no sequence to evaluate on in %s. Check the input, --from and --until.",
          source);
    }
    double perplexity = found.perplexity(found.model());
    double trigram = found.perplexity(found.trigram());
    var figures = new LinkedHashMap<String, Object>();
    figures.put("sequences", found.sequences());
    figures.put("symbols", found.symbols());
    figures.put("unknown_symbols", found.unknownSymbols());
    figures.put("perplexity", perplexity);
    figures.put("trigram_perplexity", trigram);
    if (found.symbols() > 0) {
      figures.put("accuracy", found.accuracy(found.model()));
      figures.put("trigram_accuracy", found.accuracy(found.trigram()));
    }
    if (contest != null) {
      figures.put("pautomac_score", contest.model());
      figures.put("trigram_pautomac_score", contest.trigram());
      figures.put("optimal_pautomac_score", contest.optimum());
      figures.put("excess_percent", contest.excess(contest.model()));
      figures.put("trigram_excess_percent", contest.excess(contest.trigram()));
    }
    return new Evaluation(
        figures,
        Gate.of("perplexity", perplexity, Map.of(Baseline.TRIGRAM, trigram), 0),
        model.trigram().isUniform()
            ? "It has no training data, so its trigram is a uniform guess."
            : "");
  }
}
