package hankelite.internal.symbols.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;

/**
 * How well a model and its trigram predict some sequences.
 *
 * @param symbols how many the sequences have. Each is also the last of a non-empty prefix, after
 *     which the next step is guessed.
 */
public record Performance(
    long sequences, long symbols, long unknownSymbols, Marks model, Marks trigram)
    implements Serializable {
  public static final Performance EMPTY =
      new Performance(0, 0, 0, new Marks(0, 0), new Marks(0, 0));

  /** One predictor's loss over all steps, and its right guesses after non-empty prefixes. */
  public record Marks(double nats, long right) implements Serializable {
    Marks plus(Marks other) {
      return new Marks(nats + other.nats, right + other.right);
    }
  }

  /** The pass that measures a model. */
  public record Pass(FittedAutomaton model) implements Fold<Sequences, Performance> {
    @Override
    public Performance over(Iterator<Sequences> blocks) {
      Performance total = EMPTY;
      NextSymbols nextSymbols = model.nextSymbols();
      Iterator<int[]> strings = Iterators.flatMap(blocks, block -> block.encoded(model.alphabet()));
      while (strings.hasNext()) {
        total = merge(total, of(nextSymbols, strings.next(), model.alphabet()));
      }
      return total;
    }

    @Override
    public Performance merge(Performance earlier, Performance later) {
      return new Performance(
          earlier.sequences + later.sequences,
          earlier.symbols + later.symbols,
          earlier.unknownSymbols + later.unknownSymbols,
          earlier.model.plus(later.model),
          earlier.trigram.plus(later.trigram));
    }
  }

  /** Measures one string. */
  static Performance of(NextSymbols nextSymbols, int[] string, Alphabet alphabet) {
    var nats = new double[2];
    var right = new long[2];
    nextSymbols.run(
        string,
        (t, outcome, model, trigram) -> {
          nats[0] -= Math.log(model[outcome]);
          nats[1] -= Math.log(trigram[outcome]);
          right[0] += t > 0 && NextSymbols.likeliest(model) == outcome ? 1 : 0;
          right[1] += t > 0 && NextSymbols.likeliest(trigram) == outcome ? 1 : 0;
        });
    long unknown = Arrays.stream(string).filter(symbol -> symbol > alphabet.size()).count();
    return new Performance(
        1, string.length, unknown, new Marks(nats[0], right[0]), new Marks(nats[1], right[1]));
  }

  /** Returns the perplexity of a step, which is a symbol or the end of a sequence. */
  public double perplexity(Marks marks) {
    return Math.exp(marks.nats / (symbols + sequences));
  }

  /** Returns the share of right guesses, or NaN if every sequence is empty. */
  public double accuracy(Marks marks) {
    return (double) marks.right / symbols;
  }
}
