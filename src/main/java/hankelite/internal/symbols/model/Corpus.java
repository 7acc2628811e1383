package hankelite.internal.symbols.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A block of strings in a model's {@link Alphabet}, each with a positive weight: what passes read.
 * Cases that are still open are kept apart, so that no pass takes them for ended by mistake.
 */
public final class Corpus implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Corpus EMPTY = new Corpus(List.of(), new double[0]);

  private final Strings strings;
  private final double[] weights;
  private final @Nullable Corpus open;

  /** Packs the strings, and takes over their weights. */
  public Corpus(List<int[]> strings, double[] weights) {
    this(new Strings(strings), weights, null);
  }

  private Corpus(Strings strings, double[] weights, @Nullable Corpus open) {
    this.strings = strings;
    this.weights = weights;
    this.open = open;
  }

  Corpus withOpen(Corpus prefixes) {
    return new Corpus(strings, weights, prefixes);
  }

  /** Returns the open cases, as the strings of another block. */
  public Corpus open() {
    return open == null ? EMPTY : open;
  }

  public Strings strings() {
    return strings;
  }

  public double weight(int string) {
    return weights[string];
  }

  public void forEach(ObjDoubleConsumer<int[]> action) {
    for (int i = 0; i < weights.length; i++) {
      action.accept(strings.get(i), weights[i]);
    }
  }

  /** Cuts the block, in order, into at most {@code count} with about as many steps each. */
  public List<Corpus> split(int count) {
    var parts = new ArrayList<Corpus>();
    var part = new ArrayList<int[]>();
    long steps = 0;
    for (int i = 0; i < weights.length; i++) {
      part.add(strings.get(i));
      steps += strings.length(i) + 1;
      if (steps * count >= strings.steps() * (parts.size() + 1)) {
        parts.add(new Corpus(part, Arrays.copyOfRange(weights, i + 1 - part.size(), i + 1)));
        part.clear();
      }
    }
    List<Corpus> prefixes = open == null ? List.of() : open.split(count);
    for (int i = 0; i < prefixes.size(); i++) {
      if (i == parts.size()) {
        parts.add(EMPTY);
      }
      parts.set(i, parts.get(i).withOpen(prefixes.get(i)));
    }
    return parts;
  }
}
