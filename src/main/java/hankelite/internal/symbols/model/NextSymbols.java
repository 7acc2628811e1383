package hankelite.internal.symbols.model;

import com.google.common.primitives.Doubles;
import hankelite.internal.linalg.Vectors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Gives a mixture's distribution of each next step. Components count by how well they explain the
 * string so far, so the steps multiply to the mixture's probability of the string. For one thread.
 */
public final class NextSymbols {
  /** Receives one step. Both distributions have shape [d + 2], and are overwritten by the next. */
  public interface Visitor {
    void step(int position, int outcome, double[] model, double[] trigram);
  }

  private final List<Component> components;
  private final Trigram trigram;
  private final Filter[] filters;
  private final double[] posterior;

  /** The last two symbols, the earlier first. */
  private final int[] context = new int[2];

  private final double[][] own;
  private final double[] fallback;
  private final double[] mixed;

  public NextSymbols(List<Component> components, Trigram trigram) {
    this.components = components;
    this.trigram = trigram;
    filters = components.stream().map(c -> new Filter(c.predictor())).toArray(Filter[]::new);
    posterior = new double[filters.length];
    fallback = new double[components.get(0).predictor().symbols() + 2];
    own = new double[filters.length][fallback.length];
    mixed = new double[fallback.length];
  }

  /** Returns the likeliest known outcome of a distribution: a symbol, or d for the end. */
  public static int likeliest(double[] distribution) {
    int best = 0;
    for (int y = 1; y < distribution.length - 1; y++) {
      best = distribution[y] > distribution[best] ? y : best;
    }
    return best;
  }

  /** Visits each symbol of a string, from position 0, and then its end. */
  public void run(int[] string, Visitor visitor) {
    reset();
    for (int t = 0; t < string.length; t++) {
      visitor.step(t, string[t], mixed, fallback);
      read(string[t]);
    }
    visitor.step(string.length, mixed.length - 2, mixed, fallback);
  }

  /** Goes to the start of a string. */
  void reset() {
    Arrays.setAll(posterior, c -> components.get(c).share());
    Arrays.stream(filters).forEach(Filter::reset);
    Arrays.fill(context, mixed.length - 2);
    look();
  }

  /** Moves past a symbol. */
  void read(int symbol) {
    for (int c = 0; c < filters.length; c++) {
      posterior[c] *= own[c][symbol] / mixed[symbol];
      filters[c].read(symbol);
    }
    context[0] = context[1];
    context[1] = symbol;
    look();
  }

  /** Returns the distribution of the next step, shape [d + 2], and not a copy. */
  double[] distribution() {
    return mixed;
  }

  /** Returns the trigram's, likewise. */
  double[] fallback() {
    return fallback;
  }

  /** Returns the states of all the automata, each scaled so that its sizes add up to its share. */
  double[] state() {
    var all = new double[filters.length][];
    for (int c = 0; c < filters.length; c++) {
      double[] state = filters[c].state();
      double size = Vectors.sum(Vectors.map(state, Math::abs));
      all[c] = Vectors.scaled(state, size > 0 ? components.get(c).share() / size : 0);
    }
    return Doubles.concat(all);
  }

  /** Returns the probability that a target is still to come, blended as the next step is. */
  double reach(Reach targets) {
    double byTrigram = targets.byTrigram(context[0], context[1]);
    double sum = 0;
    for (int c = 0; c < filters.length; c++) {
      double byAutomaton = targets.byAutomaton(c, filters[c]);
      sum +=
          posterior[c]
              * Filter.blend(byAutomaton, filters[c].doubt(), components.get(c).floor(), byTrigram);
    }
    return Math.min(1, sum);
  }

  int savedBytes() {
    int numbers = Arrays.stream(filters).mapToInt(filter -> 1 + filter.state().length).sum();
    return context.length * Integer.BYTES + numbers * Double.BYTES;
  }

  void save(ByteBuffer into) {
    into.putInt(context[0]).putInt(context[1]);
    for (int c = 0; c < filters.length; c++) {
      into.putDouble(posterior[c]);
      Arrays.stream(filters[c].state()).forEach(into::putDouble);
    }
  }

  void restore(ByteBuffer from) {
    Arrays.setAll(context, i -> from.getInt());
    for (int c = 0; c < filters.length; c++) {
      posterior[c] = from.getDouble();
      filters[c].restore(i -> from.getDouble());
    }
    look();
  }

  private void look() {
    trigram.predict(context, context.length, fallback);
    Arrays.fill(mixed, 0);
    for (int c = 0; c < filters.length; c++) {
      double floor = components.get(c).floor();
      for (int y = 0; y < mixed.length; y++) {
        own[c][y] = Filter.blend(filters[c].probability(y), filters[c].doubt(), floor, fallback[y]);
        mixed[y] += posterior[c] * own[c][y];
      }
    }
  }
}
