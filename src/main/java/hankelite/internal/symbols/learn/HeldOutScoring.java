package hankelite.internal.symbols.learn;

import hankelite.internal.exec.Parallel;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Filter;
import hankelite.internal.symbols.model.Predictor;
import hankelite.internal.symbols.model.Trigram;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Scores predictors on held-out strings, each with the share for the trigram that suits it best.
 */
final class HeldOutScoring {
  /** Tried in order, until one is no better than the last. */
  private static final double[] FLOORS = {1e-4, 1e-3, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9};

  /** What a state must save over all held-out strings, or the largest model often wins by luck. */
  private static final double NATS_PER_STATE = 0.25;

  private static final int PARTS = 8;

  private final List<Part> parts;
  private final double[] weights;
  private final double steps;

  /**
   * How a predictor did.
   *
   * @param logs the log probability of each held-out string
   * @param loss nats per step
   * @param cost the loss, plus a charge for each state
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Verdict(double floor, double[] logs, double loss, double cost) {}

  HeldOutScoring(Corpus heldOut, Trigram trigram, int symbols) {
    parts =
        Stream.concat(
                heldOut.split(PARTS).stream().map(part -> new Part(part, 1, trigram, symbols)),
                heldOut.open().split(PARTS).stream()
                    .map(part -> new Part(part, 0, trigram, symbols)))
            .toList();
    DoubleStream.Builder counts = DoubleStream.builder();
    double total = 0;
    for (Part part : parts) {
      for (int s = 0; s < part.corpus.strings().size(); s++) {
        counts.add(part.corpus.weight(s));
        total += part.corpus.weight(s) * part.steps(s);
      }
    }
    weights = counts.build().toArray();
    steps = total;
  }

  /** Returns how often each held-out string occurs. */
  double[] weights() {
    return weights;
  }

  /** Returns the nats per step of these log probabilities of the held-out strings. */
  double loss(double[] logs) {
    return perStep(-Vectors.dot(weights, logs));
  }

  /** Spreads nats over the held-out steps. */
  double perStep(double nats) {
    return nats / steps;
  }

  double trigramLoss() {
    return verdict(parts.stream().map(Trace::new).toList(), 1, 0).loss;
  }

  Verdict judge(Predictor predictor) {
    List<Trace> traces = Parallel.map(parts, part -> new Trace(part).follow(predictor));
    Verdict best = verdict(traces, FLOORS[0], predictor.states());
    for (int i = 1; i < FLOORS.length; i++) {
      Verdict next = verdict(traces, FLOORS[i], predictor.states());
      if (next.loss >= best.loss) {
        break;
      }
      best = next;
    }
    return best;
  }

  private Verdict verdict(List<Trace> traces, double floor, int states) {
    double[] logs = traces.stream().flatMapToDouble(t -> Arrays.stream(t.logs(floor))).toArray();
    return new Verdict(floor, logs, loss(logs), loss(logs) + perStep(NATS_PER_STATE * states));
  }

  /** Some of the strings, with the trigram's probability of each of their steps. */
  private static final class Part {
    private final Corpus corpus;
    private final double[] fallback;

    /** 1 if the strings have ended, and 0 if they are open. */
    private final int ends;

    Part(Corpus corpus, int ends, Trigram trigram, int symbols) {
      this.ends = ends;
      this.corpus = corpus;
      fallback = new double[(int) corpus.strings().steps()];
      var distribution = new double[symbols + 2];
      int at = 0;
      for (int s = 0; s < corpus.strings().size(); s++) {
        int[] string = corpus.strings().get(s);
        for (int t = 0; t < steps(s); t++) {
          trigram.predict(string, t, distribution);
          fallback[at++] = distribution[t < string.length ? string[t] : symbols];
        }
      }
    }

    int steps(int string) {
      return corpus.strings().length(string) + ends;
    }
  }

  /** What a predictor said at each step of a part. */
  private static final class Trace {
    private final Part part;
    private final double[] own;
    private final double[] doubt;

    Trace(Part part) {
      this.part = part;
      own = new double[part.fallback.length];
      doubt = new double[own.length];
    }

    Trace follow(Predictor predictor) {
      var filter = new Filter(predictor);
      int at = 0;
      for (int s = 0; s < part.corpus.strings().size(); s++) {
        filter.reset();
        for (int symbol : part.corpus.strings().get(s)) {
          own[at] = filter.probability(symbol);
          doubt[at++] = filter.doubt();
          filter.read(symbol);
        }
        if (part.ends > 0) {
          own[at] = filter.probability(predictor.symbols());
          doubt[at++] = filter.doubt();
        }
      }
      return this;
    }

    double[] logs(double floor) {
      var logs = new double[part.corpus.strings().size()];
      int at = 0;
      for (int s = 0; s < logs.length; s++) {
        for (int t = 0; t < part.steps(s); t++, at++) {
          logs[s] += Math.log(Filter.blend(own[at], doubt[at], floor, part.fallback[at]));
        }
      }
      return logs;
    }
  }
}
