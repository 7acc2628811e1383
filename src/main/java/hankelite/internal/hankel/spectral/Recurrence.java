package hankelite.internal.hankel.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A linear 2-RNN's state along one sequence. It skips zero weights, of which a long linear model is
 * nearly all made. Not thread-safe.
 */
public final class Recurrence {
  private final Rnn model;

  /** For each step the terms that count, of which the last serve all later steps. */
  private final Term[][] terms;

  /** For each output, the states that it reads. */
  private final int[][] read;

  private double[] state;
  private double[] next;
  private int steps;

  /**
   * A state and an input, with the place of their weights and the range of next states that their
   * product reaches.
   */
  private record Term(int state, int input, int at, int from, int to) {
    boolean reachesAs(Term other) {
      return from == other.from && to == other.to;
    }
  }

  public Recurrence(Rnn model) {
    this(model, new Term[][] {terms(model)});
  }

  private Recurrence(Rnn model, Term[][] terms) {
    this.model = model;
    this.terms = terms;
    read =
        IntStream.range(0, model.outputSize())
            .mapToObj(o -> readBy(model, o))
            .toArray(int[][]::new);
    state = new double[model.states()];
    next = new double[model.states()];
  }

  /**
   * Returns one for sequences of just this length, which also skips states that reach no output.
   */
  public static Recurrence ofLength(Rnn model, int length) {
    var needed = new BitSet();
    for (int o = 0; o < model.outputSize(); o++) {
      Arrays.stream(readBy(model, o)).forEach(needed::set);
    }
    Term[] all = terms(model);
    var terms = new Term[length][];
    for (int step = length - 1; step >= 0; step--) {
      terms[step] = reaching(all, needed);
      needed.clear();
      Arrays.stream(terms[step]).forEach(term -> needed.set(term.state));
    }
    return new Recurrence(model, terms);
  }

  private static int[] readBy(Rnn model, int output) {
    return IntStream.range(0, model.states())
        .filter(i -> model.weights()[model.outputIndex(i, output)] != 0)
        .toArray();
  }

  private static Term[] terms(Rnn model) {
    var terms = new ArrayList<Term>();
    for (int i = 0; i < model.states(); i++) {
      for (int s = 0; s < model.inputSize(); s++) {
        int at = model.transitionIndex(i, s, 0);
        int from = 0;
        int to = model.states();
        while (from < to && model.weights()[at + from] == 0) {
          from++;
        }
        while (from < to && model.weights()[at + to - 1] == 0) {
          to--;
        }
        if (from < to) {
          terms.add(new Term(i, s, at, from, to));
        }
      }
    }
    return terms.toArray(Term[]::new);
  }

  private static Term[] reaching(Term[] terms, BitSet needed) {
    return Arrays.stream(terms)
        .map(
            term ->
                new Term(
                    term.state,
                    term.input,
                    term.at,
                    needed.nextSetBit(term.from),
                    needed.previousSetBit(term.to - 1) + 1))
        .filter(term -> term.from >= 0 && term.from < term.to)
        .toArray(Term[]::new);
  }

  /** Goes back to h0. */
  public void restart() {
    System.arraycopy(model.weights(), 0, state, 0, state.length);
    steps = 0;
  }

  /** Advances by one input of shape [d]: {@code next[j] = Σ_i Σ_s h[i] · x[s] · A[i, s, j]}. */
  public void step(double[] x) {
    double[] weights = model.weights();
    double[] sums = next;

    Arrays.fill(sums, 0);
    Term[] own = terms[steps];
    for (int k = 0; k < own.length; k++) {
      Term term = own[k];
      double first = state[term.state] * x[term.input];
      if (k + 2 < own.length && term.reachesAs(own[k + 1]) && term.reachesAs(own[k + 2])) {
        // With few states, starting the loop costs more than running it.
        Term b = own[++k];
        Term c = own[++k];
        double second = state[b.state] * x[b.input];
        double third = state[c.state] * x[c.input];
        for (int j = term.from; j < term.to; j++) {
          sums[j] =
              sums[j]
                  + first * weights[term.at + j]
                  + second * weights[b.at + j]
                  + third * weights[c.at + j];
        }
      } else {
        for (int j = term.from; j < term.to; j++) {
          sums[j] += first * weights[term.at + j];
        }
      }
    }
    steps = Math.min(steps + 1, terms.length - 1);
    next = state;
    state = sums;
  }

  /** Returns one entry of {@code h · Ω}. */
  public double output(int output) {
    double sum = 0;
    for (int i : read[output]) {
      sum += state[i] * model.weights()[model.outputIndex(i, output)];
    }
    return sum;
  }
}
