package hankelite.internal.rows;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.function.IntFunction;

/** Rows that are made as they are read, or all at once if the list is serialized. */
final class LazyRows extends AbstractList<Object[]> implements Serializable {
  private static final long serialVersionUID = 1;

  private final int size;
  private final IntFunction<Object[]> row;

  LazyRows(int size, IntFunction<Object[]> row) {
    this.size = size;
    this.row = row;
  }

  @Override
  public Object[] get(int index) {
    return row.apply(index);
  }

  @Override
  public int size() {
    return size;
  }

  private Object writeReplace() {
    return new ArrayList<>(this);
  }
}
