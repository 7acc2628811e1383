package hankelite.internal.exec;

import java.io.Serializable;
import java.util.Iterator;

/**
 * A {@link Transform} of two partitions side by side. One partition, given twice, lets it look
 * ahead.
 */
@FunctionalInterface
public interface Zip<T, U, R> extends Serializable {
  Iterator<R> apply(Iterator<T> items, Iterator<U> others);
}
