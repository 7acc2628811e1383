package hankelite.internal.symbols.model;

import static java.util.Objects.requireNonNull;

import hankelite.internal.symbols.context.CaseContext;
import hankelite.internal.symbols.context.ContextModel;
import hankelite.internal.symbols.context.Features;
import hankelite.internal.symbols.context.Outlook;
import hankelite.model.CaseEvent;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A case so far, as the automata and the context see it. For one thread. */
public final class Prefix {
  /** Likelier symbols are followed one step when the context bears on a reach. */
  private static final double LEAST_FOLLOWED = 1e-3;

  /** Receives what follows the prefix. What was expected costs time, so it has to ask for that. */
  public interface Visitor {
    void step(int length, int outcome);
  }

  private final NextSymbols automata;
  private final @Nullable ContextModel model;
  private final @Nullable CaseContext context;
  private double @Nullable [] sums;
  private double @Nullable [] next;

  Prefix(NextSymbols automata, @Nullable ContextModel model) {
    this.automata = automata;
    this.model = model;
    context = model == null ? null : new CaseContext(model.coding());
  }

  /** Visits each of a case's symbols, and then its end. */
  public void run(int[] string, List<CaseEvent> events, Visitor visitor) {
    reset();
    for (int t = 0; t < string.length; t++) {
      visitor.step(t, string[t]);
      read(string[t], context == null ? null : events.get(t));
    }
    visitor.step(string.length, end());
  }

  private int end() {
    return automata.distribution().length - 2;
  }

  void reset() {
    automata.reset();
    if (context != null) {
      context.reset();
    }
    forget();
  }

  void read(int symbol, @Nullable CaseEvent event) {
    if (context != null) {
      context.add(symbol, requireNonNull(event));
    }
    automata.read(symbol);
    forget();
  }

  private void forget() {
    sums = null;
    next = null;
  }

  /** Returns the distribution of the next step by the order of events alone, and not a copy. */
  public double[] byOrder() {
    return automata.distribution();
  }

  /** Returns the same with what times and inputs add. */
  double[] distribution() {
    if (model == null || !context().isKnown()) {
      return byOrder();
    }
    if (next == null) {
      next = model.next(byOrder(), sums(model));
    }
    return next;
  }

  double[] byTrigram() {
    return automata.fallback();
  }

  /** Returns the context of a model that has one. */
  public CaseContext context() {
    return requireNonNull(context);
  }

  /** Hands over the features of a known context. */
  public void features(Features.Sink sink) {
    Features.of(context(), automata.state(), sink);
  }

  private double[] sums(ContextModel weights) {
    if (sums == null) {
      sums = weights.sums(context(), automata.state());
    }
    return sums;
  }

  /** Says whether the model has durations, and the case an event and all its times. */
  boolean isTimed() {
    return context != null && context.coding().timed() && context.isKnown();
  }

  /** Returns the durations of a timed case that has been idle for some time. */
  public Outlook outlook(double idle, Outlook.Stage stage) {
    return requireNonNull(model).outlook(context(), sums(model), idle, stage);
  }

  /** Returns the probability that a target is still to come. The context bears on the next step. */
  double reach(Reach targets) {
    double plain = automata.reach(targets);
    if (model == null || !context().isKnown()) {
      return plain;
    }
    double[] chances = distribution();
    var here = ByteBuffer.allocate(automata.savedBytes());
    automata.save(here);
    double sum = 0;
    for (int y = 0; y < chances.length; y++) {
      if (targets.includes(y)) {
        sum += chances[y];
      } else if (y != end() && chances[y] < LEAST_FOLLOWED) {
        sum += chances[y] * plain;
      } else if (y != end()) {
        automata.read(y);
        sum += chances[y] * automata.reach(targets);
        automata.restore(here.rewind());
      }
    }
    return Math.min(1, sum);
  }

  int savedBytes() {
    return automata.savedBytes() + (context == null ? 0 : context.savedBytes());
  }

  void save(ByteBuffer into) {
    automata.save(into);
    if (context != null) {
      context.save(into);
    }
  }

  void restore(ByteBuffer from) {
    automata.restore(from);
    if (context != null) {
      context.restore(from);
    }
    forget();
  }
}
