package hankelite.internal.exec;

import java.io.Serializable;
import java.util.Iterator;

/**
 * One pass over data. However the items are split, empty parts included, merging the parts' results
 * in order gives the result of the whole, up to rounding.
 *
 * @param <T> the items
 * @param <R> the result, which must be serializable
 */
public interface Fold<T, R> extends Serializable {
  /** Summarizes a whole partition. It must not change the items. */
  R over(Iterator<T> items);

  /** Combines an earlier result with a later one. It may reuse either argument. */
  R merge(R earlier, R later);

  /** Returns about how large a result is, which decides how many are merged in one place. */
  default long resultBytes() {
    return 1 << 16;
  }
}
