package hankelite.internal.symbols.model;

import hankelite.internal.exec.Fold;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * How well a model, its automata alone and its trigram predict some sequences.
 *
 * @param steps symbols, and the ends of the sequences that are not open
 * @param guesses the steps that follow a non-empty prefix
 */
public record Performance(
    long sequences,
    long symbols,
    long unknownSymbols,
    long steps,
    long guesses,
    Marks model,
    Marks byOrder,
    Marks trigram)
    implements Serializable {
  private static final Performance EMPTY =
      new Performance(0, 0, 0, 0, 0, Marks.NONE, Marks.NONE, Marks.NONE);

  /** One predictor's loss over all steps, and its right guesses. */
  public record Marks(double nats, long right) implements Serializable {
    private static final Marks NONE = new Marks(0, 0);

    Marks plus(Marks other) {
      return new Marks(nats + other.nats, right + other.right);
    }

    private Marks after(double[] distribution, int position, int outcome) {
      boolean guessed = position > 0 && NextSymbols.likeliest(distribution) == outcome;
      return new Marks(nats - Math.log(distribution[outcome]), right + (guessed ? 1 : 0));
    }
  }

  /** The pass that measures a model. */
  public record Pass(FittedAutomaton model) implements Fold<Sequences, Performance> {
    @Override
    public Performance over(Iterator<Sequences> blocks) {
      Performance total = EMPTY;
      while (blocks.hasNext()) {
        total = each(blocks.next()).stream().reduce(total, this::merge);
      }
      return total;
    }

    /** Measures each sequence by itself. */
    List<Performance> each(Sequences block) {
      Prefix prefix = model.prefix();
      Iterator<int[]> strings = block.encoded(model.alphabet());
      var each = new ArrayList<Performance>();
      for (int i = 0; i < block.size(); i++) {
        each.add(of(prefix, strings.next(), block.events(i)));
      }
      return each;
    }

    private Performance of(Prefix prefix, int[] string, List<CaseEvent> events) {
      int steps = string.length + (model.endings().isOpen(events) ? 0 : 1);
      Marks[] marks = {Marks.NONE, Marks.NONE, Marks.NONE};
      prefix.run(
          string,
          events,
          (t, outcome) -> {
            if (t < steps) {
              marks[0] = marks[0].after(prefix.distribution(), t, outcome);
              marks[1] =
                  model.context().isEmpty()
                      ? marks[0]
                      : marks[1].after(prefix.byOrder(), t, outcome);
              marks[2] = marks[2].after(prefix.byTrigram(), t, outcome);
            }
          });
      long unknown =
          Arrays.stream(string).filter(symbol -> symbol > model.alphabet().size()).count();
      return new Performance(
          1, string.length, unknown, steps, Math.max(0, steps - 1), marks[0], marks[1], marks[2]);
    }

    @Override
    public Performance merge(Performance earlier, Performance later) {
      return new Performance(
          earlier.sequences + later.sequences,
          earlier.symbols + later.symbols,
          earlier.unknownSymbols + later.unknownSymbols,
          earlier.steps + later.steps,
          earlier.guesses + later.guesses,
          earlier.model.plus(later.model),
          earlier.byOrder.plus(later.byOrder),
          earlier.trigram.plus(later.trigram));
    }
  }

  /** Returns how many of the sequences are open. */
  long open() {
    return symbols + sequences - steps;
  }

  /** Returns the perplexity of a step. */
  public double perplexity(Marks marks) {
    return Math.exp(marks.nats / steps);
  }

  /** Returns the share of right guesses, or NaN if there was nothing to guess. */
  public double accuracy(Marks marks) {
    return (double) marks.right / guesses;
  }
}
