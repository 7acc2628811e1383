package hankelite.testing;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;

/** The law of every fold: any split, empty parts included, on any engine, gives the same result. */
public final class FoldContract {
  private FoldContract() {}

  /** {@code assertSame} receives a split's result and then the result over all items at once. */
  public static <T, R> void check(List<T> items, Fold<T, R> fold, BiConsumer<R, R> assertSame) {
    R whole = fold.over(items.iterator());
    var random = new Random(items.size());
    for (Engine engine : List.of(new LocalEngine(), new LocalEngine(), TestSpark.engine())) {
      assertSame.accept(split(engine, items, random).fold("testing", fold), whole);
    }
  }

  /** Cuts items at random places into six partitions, of which the first and last are empty. */
  public static <T> Partitioned<T> split(Engine engine, List<T> items, Random random) {
    var parts = new ArrayList<List<T>>();
    parts.add(List.of());
    int from = 0;
    for (int to : random.ints(3, 0, items.size() + 1).sorted().toArray()) {
      parts.add(new ArrayList<>(items.subList(from, to)));
      from = to;
    }
    parts.add(new ArrayList<>(items.subList(from, items.size())));
    parts.add(List.of());
    return engine
        .distribute(parts)
        .transform((partition, lists) -> Iterators.flatMap(lists, List::iterator));
  }
}
