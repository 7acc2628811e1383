package hankelite.internal.symbols.regression;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import hankelite.internal.exec.Iterators;
import hankelite.internal.symbols.context.Coding;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.DurationScale;
import hankelite.internal.symbols.context.Timing;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Prefix;
import hankelite.internal.symbols.model.Tally;
import hankelite.internal.symbols.regression.Spans.Span;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A block of prefixes with their features and what followed them, packed for many passes.
 *
 * @param features of each prefix: a feature's number in the high half, and its value in the low
 * @param byOrder for each, the automaton's probability of each class of the next step
 * @param outcomes the class that followed, or {@link #UNKNOWN}
 * @param situations those of the wait and of the rest, in turn, or {@link #UNKNOWN}
 * @param places of those durations among their bins; below 0, as −1 − place, for a running one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Prefixes(
    int[] starts,
    int[] features,
    float[] byOrder,
    int[] outcomes,
    int[] situations,
    double[] places)
    implements Serializable {
  static final int UNKNOWN = -1;
  static final int MAX_FEATURES = 1 << Short.SIZE;

  /** Values are kept in steps of one over this. */
  private static final double STEPS = 2048;

  int size() {
    return outcomes.length;
  }

  static int feature(int packed) {
    return packed >>> Short.SIZE;
  }

  static double value(int packed) {
    return (short) packed * (1 / STEPS);
  }

  /**
   * Makes the prefixes of cases.
   *
   * @param model has a context whose weights are not known yet
   * @param keys of the features that are kept, rising
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Maker(FittedAutomaton model, long[] keys, Cutoff cutoff) implements Serializable {
    /** A block is closed once it has about so many features. */
    private static final int FULL = 1 << 18;

    Iterator<Prefixes> of(Iterator<List<CaseEvent>> cases) {
      Prefix prefix = model.prefix();
      var numbers = new Tally();
      for (int i = 0; i < keys.length; i++) {
        numbers.add(keys[i], i + 1);
      }
      return Iterators.from(
          () -> {
            var block = new Builder(model.context().orElseThrow(), numbers);
            while (cases.hasNext() && block.count + block.rows < FULL) {
              List<CaseEvent> events = cases.next();
              add(events, prefix, block);
            }
            return block.rows == 0 ? null : block.build();
          });
    }

    private void add(List<CaseEvent> events, Prefix prefix, Builder block) {
      boolean open = cutoff.endings().isOpen(events);
      prefix.run(
          model.encode(events),
          events,
          (length, outcome) -> {
            if (length > 0) {
              block.add(
                  prefix,
                  open && length == events.size() ? UNKNOWN : outcome,
                  Future.of(events, length, cutoff.of(events)));
            }
          });
    }
  }

  private static final class Builder {
    private final ContextModel model;
    private final Tally numbers;
    private final IntStream.Builder starts = IntStream.builder().add(0);
    private final IntStream.Builder features = IntStream.builder();
    private final List<Double> byOrder = new ArrayList<>();
    private final IntStream.Builder outcomes = IntStream.builder();
    private final IntStream.Builder situations = IntStream.builder();
    private final DoubleStream.Builder places = DoubleStream.builder();
    private int count;
    private int rows;

    Builder(ContextModel model, Tally numbers) {
      this.model = model;
      this.numbers = numbers;
    }

    void add(Prefix prefix, int outcome, @Nullable Future future) {
      prefix.features(
          (key, value) -> {
            int feature = (int) numbers.get(key) - 1;
            if (feature >= 0) {
              features.add(feature << Short.SIZE | (int) (Math.round(value * STEPS) & 0xFFFF));
              count++;
            }
          });
      starts.add(count);
      rows++;
      Coding coding = model.coding();
      byOrder.addAll(Doubles.asList(coding.byClass(prefix.byOrder())));
      outcomes.add(
          outcome == UNKNOWN ? UNKNOWN : coding.classOf(outcome, prefix.byOrder().length - 2));
      Timing timing = model.timing();
      if (timing != null) {
        int symbolClass = coding.classOf(prefix.context().lastSymbol());
        int bin = add(future == null ? null : future.waiting(), timing.waiting(), symbolClass);
        add(
            future == null ? null : future.rest(),
            timing.rest(),
            timing.situation(symbolClass, bin));
      }
    }

    /** Adds a duration, and returns its bin. */
    private int add(@Nullable Span span, DurationScale scale, int situation) {
      double place = span == null ? 0 : scale.bins().place(span.length());
      situations.add(span == null ? UNKNOWN : situation);
      places.add(span != null && span.running() ? -1 - place : place);
      return (int) place;
    }

    Prefixes build() {
      return new Prefixes(
          starts.build().toArray(),
          features.build().toArray(),
          Floats.toArray(byOrder),
          outcomes.build().toArray(),
          situations.build().toArray(),
          places.build().toArray());
    }
  }
}
