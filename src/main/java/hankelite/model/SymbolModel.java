package hankelite.model;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A distribution over sequences of symbols. It follows its {@link #automaton}, but clips negative
 * weights and leaves a little probability for every symbol, so that all scores are finite.
 */
public interface SymbolModel extends FittedModel {
  /**
   * How likely one sequence is. Logarithms are natural.
   *
   * @param logProbability of the whole sequence, its end included unless it lacks one of the
   *     model's end symbols; always finite
   * @param weight the automaton's own, which may be negative, and is 0 with an unknown symbol
   * @param logAbsWeight ln |weight|, which does not underflow; −∞ if the weight is exactly 0
   * @param worstLogProbability of the least likely step
   * @param worstPosition of that step, from 1; the end of the sequence is at its length plus 1
   * @param unknownSymbols how many of its symbols the model has never seen
   */
  record Score(
      double logProbability,
      double weight,
      double logAbsWeight,
      double worstLogProbability,
      int worstPosition,
      int unknownSymbols)
      implements Serializable {}

  /**
   * One step of a sequence.
   *
   * @param predicted the likeliest symbol given the earlier ones, or empty if the end is likeliest
   * @param predictedLogProbability of that prediction
   * @param logProbability of what came instead or as predicted
   */
  record Step(Optional<String> predicted, double predictedLogProbability, double logProbability) {}

  /** What may come next: a symbol, or the end if that is empty. */
  record Next(Optional<String> symbol, double probability) {}

  /** How strange a case is, and what to blame. Only Hankelite implements this interface. */
  interface Alarm {
    /** Returns −log₁₀ of the share of normal cases that are at least as strange. */
    double score();

    /** Says whether that share is below the rate of false alarms that was asked for. */
    boolean raised();

    /** Says whether it was raised for a wait that is too long, after the event to blame. */
    default boolean stalled() {
      return false;
    }

    /** Returns the symbol of the event most to blame, or empty for the end. */
    Optional<String> cause();

    /** Returns the place of that event, from 1; 0 for an open case with no events. */
    long position();
  }

  /** Returns the weights, as one automaton. */
  WeightedAutomaton automaton();

  Score score(List<String> sequence);

  /**
   * Returns a step for each symbol and one for the end. The last also predicts what would follow.
   */
  List<Step> steps(List<String> sequence);

  /**
   * Returns the likeliest steps after a prefix, the likeliest first: {@code count} of them, or all
   * the model's symbols and the end if those are fewer. All of them together add up to 1.
   */
  List<Next> next(List<String> prefix, int count);

  /**
   * Returns the probability that one of some symbols is still to come after a prefix. The first
   * call with these symbols solves a linear system, and later ones reuse it.
   *
   * @throws hankelite.HankeliteException if the model does not know one of the symbols
   */
  double reach(List<String> prefix, Collection<String> symbols);

  /** Returns a new runner, at the start of a case. */
  CaseRunner runner();
}
