package hankelite.internal.exec;

import java.io.Serializable;
import java.util.Iterator;

/** Turns one partition into another, lazily where it can. It may run more than once. */
@FunctionalInterface
public interface Transform<T, R> extends Serializable {
  Iterator<R> apply(int partition, Iterator<T> items);
}
