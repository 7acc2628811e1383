package hankelite.internal.exec;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lazy iterators. A stream's iterator would buffer a whole {@code flatMap}, so these stand in. */
public final class Iterators {
  /** Gives the next item, or null at the end. */
  @FunctionalInterface
  public interface Source<T> {
    @Nullable T next();
  }

  private Iterators() {}

  public static <T> Iterator<T> of(T item) {
    return List.of(item).iterator();
  }

  /** Returns the items of {@code source}, which is not called again once it has ended. */
  public static <T> Iterator<T> from(Source<T> source) {
    return new Iterator<>() {
      private @Nullable T ahead;
      private boolean ended;

      @Override
      public boolean hasNext() {
        if (ahead == null && !ended) {
          ahead = source.next();
          ended = ahead == null;
        }
        return !ended;
      }

      @Override
      public T next() {
        T item = hasNext() ? ahead : null;
        if (item == null) {
          throw new NoSuchElementException();
        }
        ahead = null;
        return item;
      }
    };
  }

  public static <T, R> Iterator<R> map(Iterator<T> items, Function<T, R> function) {
    return from(() -> items.hasNext() ? function.apply(items.next()) : null);
  }

  public static <T, R> Iterator<R> flatMap(Iterator<T> items, Function<T, Iterator<R>> function) {
    return from(
        new Source<R>() {
          private Iterator<R> current = Collections.emptyIterator();

          @Override
          public @Nullable R next() {
            while (!current.hasNext() && items.hasNext()) {
              current = function.apply(items.next());
            }
            return current.hasNext() ? current.next() : null;
          }
        });
  }

  /** Combines at least one item, from the left. */
  public static <T> T reduce(Iterator<T> items, BinaryOperator<T> combine) {
    T result = items.next();
    while (items.hasNext()) {
      result = combine.apply(result, items.next());
    }
    return result;
  }
}
