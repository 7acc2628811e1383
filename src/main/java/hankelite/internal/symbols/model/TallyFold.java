package hankelite.internal.symbols.model;

import hankelite.internal.exec.Fold;
import java.io.Serializable;
import java.util.Iterator;

/** A pass that sums by key whatever a counter finds in each string. */
public record TallyFold(Counter counter, Counter ofOpen, long expectedKeys)
    implements Fold<Corpus, Tally> {
  /** Makes a pass that leaves out open cases. */
  public TallyFold(Counter counter, long expectedKeys) {
    this(counter, (string, weight, into) -> {}, expectedKeys);
  }

  /** Adds one string's keys to a tally. */
  public interface Counter extends Serializable {
    void count(int[] string, double weight, Tally into);
  }

  @Override
  public Tally over(Iterator<Corpus> blocks) {
    var tally = new Tally();
    blocks.forEachRemaining(
        block -> {
          block.forEach((string, weight) -> counter.count(string, weight, tally));
          block.open().forEach((string, weight) -> ofOpen.count(string, weight, tally));
        });
    return tally;
  }

  @Override
  public Tally merge(Tally earlier, Tally later) {
    return earlier.addAll(later);
  }

  @Override
  public long resultBytes() {
    return 40 * Math.min(expectedKeys, 1L << 24);
  }
}
