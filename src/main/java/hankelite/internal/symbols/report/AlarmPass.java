package hankelite.internal.symbols.report;

import hankelite.internal.exec.Fold;
import hankelite.internal.kind.Detection;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.SymbolModel.Alarm;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The pass that counts the alarms at the usual rate, and keeps the strangest distinct cases. */
public record AlarmPass(FittedAutomaton model) implements Fold<Sequences, AlarmPass.Found> {
  static final int SHOWN = 20;

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble((Entry entry) -> -entry.score)
          .thenComparingLong(entry -> entry.excerpt.hash());

  /** A case, by the id of its first copy. */
  public record Entry(Excerpt excerpt, long copies, double score) implements Serializable {
    Entry plus(Entry later) {
      return new Entry(excerpt, copies + later.copies, score);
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
        List<String> events = block.get(i);
        runner.after(events);
        Alarm alarm =
            model.endings().isOpen(block.events(i))
                ? runner.alarm(Detection.USUAL_RATE)
                : runner.alarmAtEnd(Detection.USUAL_RATE);
        if (alarm.raised()) {
          alarms++;
          Excerpt excerpt = Excerpt.of(block.id(i), events, (int) alarm.position());
          keep(strangest, new Entry(excerpt, 1, alarm.score()));
        }
      }
    }
    return new Found(cases, alarms, List.copyOf(strangest.values()));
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
