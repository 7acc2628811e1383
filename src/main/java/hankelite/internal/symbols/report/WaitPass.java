package hankelite.internal.symbols.report;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** The pass that adds up the waits after each symbol that a model knows, and after any other. */
public record WaitPass(FittedAutomaton model) implements Fold<Sequences, WaitPass.Waits> {
  /**
   * By the symbol's number: how many waits followed it, and their seconds.
   *
   * @param latest the last time in the log
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Waits(double[] counts, double[] seconds, double latest) implements Serializable {}

  @Override
  public Waits over(Iterator<Sequences> blocks) {
    var counts = new double[model.alphabet().size() + 2];
    var seconds = new double[counts.length];
    double latest = Double.NEGATIVE_INFINITY;
    for (Iterator<List<CaseEvent>> cases = Iterators.flatMap(blocks, Sequences::cases);
        cases.hasNext(); ) {
      List<CaseEvent> events = cases.next();
      int[] string = model.encode(events);
      for (int t = 0; t < string.length; t++) {
        latest = Math.max(latest, events.get(t).time());
        if (t > 0) {
          counts[string[t - 1]]++;
          seconds[string[t - 1]] += events.get(t).time() - events.get(t - 1).time();
        }
      }
    }
    return new Waits(counts, seconds, latest);
  }

  @Override
  public Waits merge(Waits earlier, Waits later) {
    return new Waits(
        Vectors.plus(earlier.counts, 1, later.counts),
        Vectors.plus(earlier.seconds, 1, later.seconds),
        Math.max(earlier.latest, later.latest));
  }

  @Override
  public long resultBytes() {
    return 2L * Double.BYTES * (model.alphabet().size() + 16);
  }
}
