package hankelite.internal.symbols.report;

import hankelite.internal.exec.Fold;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.SymbolModel;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pass that finds the distinct sequences whose worst step is least likely. Ranking by the whole
 * probability would only find the longest.
 */
public record UnlikelyStepPass(FittedAutomaton model)
    implements Fold<Sequences, List<UnlikelyStepPass.Entry>> {
  public static final int SHOWN = 20;

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble((Entry entry) -> entry.score.worstLogProbability())
          .thenComparingDouble(entry -> entry.score.logProbability())
          .thenComparingLong(entry -> entry.excerpt.hash());

  /** A sequence, by the id of its first copy. */
  public record Entry(Excerpt excerpt, long copies, SymbolModel.Score score)
      implements Serializable {
    Entry plus(Entry later) {
      return new Entry(excerpt, copies + later.copies, score);
    }
  }

  @Override
  public List<Entry> over(Iterator<Sequences> blocks) {
    var worst = new TreeMap<Entry, Entry>(ORDER);
    blocks.forEachRemaining(
        block -> IntStream.range(0, block.size()).forEach(i -> keep(worst, entry(block, i))));
    return List.copyOf(worst.values());
  }

  @Override
  public List<Entry> merge(List<Entry> earlier, List<Entry> later) {
    var worst = new TreeMap<Entry, Entry>(ORDER);
    Stream.concat(earlier.stream(), later.stream()).forEach(entry -> keep(worst, entry));
    return List.copyOf(worst.values());
  }

  private static void keep(TreeMap<Entry, Entry> worst, Entry entry) {
    worst.merge(entry, entry, Entry::plus);
    if (worst.size() > SHOWN) {
      worst.pollLastEntry();
    }
  }

  private Entry entry(Sequences block, int i) {
    SymbolModel.Score score = model.scoreOf(block.events(i));
    return new Entry(Excerpt.of(block.id(i), block.get(i), score.worstPosition()), 1, score);
  }
}
