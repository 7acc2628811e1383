package hankelite.internal.symbols.learn;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Predictor;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * An automaton fitted on the training strings, and how it did on the held-out ones.
 *
 * @param finish fits the same settings on all the data
 * @param refit fits them quickly to other strings, and forgets what only the training ones held
 */
record AutomatonCandidate(
    String description,
    Predictor predictor,
    HeldOutScoring.Verdict verdict,
    Supplier<Predictor> finish,
    Function<Partitioned<Corpus>, Predictor> refit) {
  static final Comparator<AutomatonCandidate> BY_COST =
      Comparator.comparingDouble(trial -> trial.verdict.cost());

  double loss() {
    return verdict.loss();
  }

  int states() {
    return predictor.states();
  }
}
