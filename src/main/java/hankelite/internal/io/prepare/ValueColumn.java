package hankelite.internal.io.prepare;

import java.io.Serializable;

/**
 * What a tag or an input column holds.
 *
 * @param numeric whether it is written as numbers
 * @param values the cells that are used
 * @param blank the cells that mark a missing value
 * @param leftOut the cells of text among numbers
 */
record ValueColumn(
    String name, boolean numeric, Aggregate aggregate, long values, long blank, long leftOut)
    implements Serializable {

  /** Says whether only its numbers are used. */
  boolean readsNumbers() {
    return numeric && aggregate != Aggregate.COUNT;
  }
}
