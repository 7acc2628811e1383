package hankelite.internal.forecast.history;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.rows.IdOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A distributed sort of histories into the {@link IdOrder}. */
final class HistorySort {
  private HistorySort() {}

  /** Sorts the histories of so many ids and about so many bytes, cutting at a sample of the ids. */
  static Partitioned<History> sort(
      Partitioned<History> histories, IdOrder order, long ids, long bytes) {
    int targets = Shuffles.targets(histories.partitions(), (double) bytes);
    double share = (double) Shuffles.SAMPLES_PER_TARGET * targets / ids;
    List<String> sample =
        histories
            .transform(
                (partition, all) ->
                    Iterators.flatMap(
                        all,
                        history ->
                            Stream.of(history.id())
                                .filter(id -> history.isAmong(share))
                                .iterator()))
            .collect("sorting the ids");
    List<String> bounds = Shuffles.bounds(sample, order, targets);
    return histories
        .<History>shuffle(
            bounds.size() + 1,
            (partition, all) ->
                Iterators.map(
                    all, one -> new Routed<>(Shuffles.target(one.id(), bounds, order), one)))
        .transform((partition, all) -> sorted(all, order));
  }

  private static Iterator<History> sorted(Iterator<History> histories, IdOrder order) {
    var all = new ArrayList<History>();
    histories.forEachRemaining(all::add);
    all.sort(Comparator.comparing(History::id, order));
    return all.iterator();
  }
}
