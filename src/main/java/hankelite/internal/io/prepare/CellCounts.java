package hankelite.internal.io.prepare;

import hankelite.internal.exec.Fold;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pass that counts the cells of each channel, by what they hold. */
record CellCounts(ReadingInput input) implements Fold<RowBlock, Map<String, CellCounts.Counts>> {
  /** Channels are counted to one more than this, which is far past their limits. */
  static final int MOST_CHANNELS = 10 * Limits.MAX_TAGS;

  record Counts(long cells, long filled, long numbers, long words, @Nullable Reading firstWord)
      implements Serializable {
    static Counts of(Reading cell) {
      boolean word = cell.isWord();
      return new Counts(
          1,
          cell.text() == null ? 0 : 1,
          cell.isNumber() ? 1 : 0,
          word ? 1 : 0,
          word ? cell : null);
    }

    Counts plus(Counts other) {
      boolean first =
          other.firstWord == null
              || (firstWord != null && firstWord.position() < other.firstWord.position());
      return new Counts(
          cells + other.cells,
          filled + other.filled,
          numbers + other.numbers,
          words + other.words,
          first ? firstWord : other.firstWord);
    }
  }

  @Override
  public Map<String, Counts> over(Iterator<RowBlock> blocks) {
    var all = new HashMap<String, Counts>();
    input.readings(blocks).forEachRemaining(cell -> add(all, cell.channel(), Counts.of(cell)));
    return all;
  }

  @Override
  public Map<String, Counts> merge(Map<String, Counts> earlier, Map<String, Counts> later) {
    later.forEach((channel, counts) -> add(earlier, channel, counts));
    return earlier;
  }

  private static void add(Map<String, Counts> all, String channel, Counts counts) {
    if (all.size() <= MOST_CHANNELS) {
      all.merge(channel, counts, Counts::plus);
    }
  }

  @Override
  public long resultBytes() {
    return 100L * MOST_CHANNELS;
  }
}
