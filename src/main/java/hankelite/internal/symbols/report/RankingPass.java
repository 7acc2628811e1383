package hankelite.internal.symbols.report;

import hankelite.internal.exec.Fold;
import hankelite.internal.kind.Detection;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.SymbolModel;
import hankelite.model.SymbolModel.Alarm;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The pass that counts the alarms at the usual rate, and keeps the strangest distinct cases. Their
 * score is that of {@code detect}, or for a model that has none, −log₁₀ of the least likely step.
 */
public record RankingPass(FittedAutomaton model) implements Fold<Sequences, RankingPass.Found> {
  public static final int SHOWN = 20;

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble((Entry entry) -> -entry.score)
          .thenComparingLong(entry -> entry.excerpt.hash());

  /** A case, by the id of its first copy. */
  public record Entry(Excerpt excerpt, long copies, double score, boolean alarm)
      implements Serializable {
    Entry plus(Entry later) {
      return new Entry(excerpt, copies + later.copies, score, alarm);
    }
  }

  public record Found(long cases, long alarms, List<Entry> strangest) implements Serializable {}

  @Override
  public Found over(Iterator<Sequences> blocks) {
    var strangest = new TreeMap<Entry, Entry>(ORDER);
    OpenCase runner = model.runner();
    long cases = 0;
    long alarms = 0;
    while (blocks.hasNext()) {
      Sequences block = blocks.next();
      cases += block.size();
      for (int i = 0; i < block.size(); i++) {
        Entry entry =
            model.normal().isPresent() ? byAlarm(runner, block, i) : byWorstStep(block, i);
        alarms += entry.alarm ? 1 : 0;
        keep(strangest, entry);
      }
    }
    return new Found(cases, alarms, List.copyOf(strangest.values()));
  }

  private Entry byAlarm(OpenCase runner, Sequences block, int i) {
    runner.after(block.get(i));
    Alarm alarm =
        model.endings().isOpen(block.events(i))
            ? runner.alarm(Detection.USUAL_RATE)
            : runner.alarmAtEnd(Detection.USUAL_RATE);
    return new Entry(
        Excerpt.of(block.id(i), block.get(i), (int) alarm.position()),
        1,
        alarm.score(),
        alarm.raised());
  }

  private Entry byWorstStep(Sequences block, int i) {
    SymbolModel.Score score = model.scoreOf(block.events(i));
    return new Entry(
        Excerpt.of(block.id(i), block.get(i), score.worstPosition()),
        1,
        -score.worstLogProbability() / Math.log(10),
        false);
  }

  @Override
  public Found merge(Found earlier, Found later) {
    var strangest = new TreeMap<Entry, Entry>(ORDER);
    Stream.concat(earlier.strangest.stream(), later.strangest.stream())
        .forEach(entry -> keep(strangest, entry));
    return new Found(
        earlier.cases + later.cases,
        earlier.alarms + later.alarms,
        List.copyOf(strangest.values()));
  }

  private static void keep(TreeMap<Entry, Entry> strangest, Entry entry) {
    strangest.merge(entry, entry, Entry::plus);
    if (strangest.size() > SHOWN) {
      strangest.pollLastEntry();
    }
  }
}
