package hankelite.internal.symbols.report;

import hankelite.internal.exec.Fold;
import hankelite.internal.symbols.context.Outlook;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pass that finds the open cases most at risk: by their chance of being late, and then by how
 * rare their idle time is.
 */
public record RiskPass(FittedAutomaton model, double now, @Nullable Double deadline)
    implements Fold<Sequences, RiskPass.Found> {
  static final int SHOWN = 20;

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble((Entry entry) -> -entry.late)
          .thenComparingDouble(Entry::chanceOfIdling)
          .thenComparing(Entry::id);

  /** An open case. Its {@code late} is 0 without a deadline. */
  public record Entry(
      String id,
      String symbol,
      double age,
      double idle,
      double chanceOfIdling,
      double remaining,
      double late)
      implements Serializable {}

  /** How many cases are open, how many of those are expected to be late, and the worst. */
  public record Found(long open, double late, List<Entry> worst) implements Serializable {}

  @Override
  public Found over(Iterator<Sequences> blocks) {
    var total = new Found(0, 0, List.of());
    OpenCase runner = model.runner();
    while (blocks.hasNext()) {
      Sequences block = blocks.next();
      var open = new ArrayList<Entry>();
      for (int i = 0; i < block.size(); i++) {
        if (runner.after(block, i).isTimed() && !runner.seemsOver(now)) {
          open.add(entry(block.id(i), block.events(i), runner.durations(now)));
        }
      }
      total =
          merge(total, new Found(open.size(), open.stream().mapToDouble(Entry::late).sum(), open));
    }
    return total;
  }

  private Entry entry(String id, List<CaseEvent> events, Outlook outlook) {
    CaseEvent last = events.get(events.size() - 1);
    return new Entry(
        id,
        last.symbol(),
        now - events.get(0).time(),
        now - last.time(),
        outlook.chanceOfIdling(),
        outlook.untilEnd(0.5),
        deadline == null ? 0 : outlook.late(deadline));
  }

  @Override
  public Found merge(Found earlier, Found later) {
    return new Found(
        earlier.open + later.open,
        earlier.late + later.late,
        Stream.concat(earlier.worst.stream(), later.worst.stream())
            .sorted(ORDER)
            .limit(SHOWN)
            .toList());
  }
}
