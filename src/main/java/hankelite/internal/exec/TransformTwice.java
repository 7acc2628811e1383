package hankelite.internal.exec;

import java.io.Serializable;
import java.util.Iterator;

/** A {@link Transform} that is handed its partition twice, so that it can look ahead. */
@FunctionalInterface
public interface TransformTwice<T, R> extends Serializable {
  Iterator<R> apply(Iterator<T> ahead, Iterator<T> items);
}
