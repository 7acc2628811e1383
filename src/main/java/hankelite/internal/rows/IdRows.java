package hankelite.internal.rows;

import hankelite.internal.exec.Iterators;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The rows of one id in order of time, a block at a time, so that a long record needs no heap. */
public final class IdRows implements Iterator<RowBlock> {
  /** Refuses an id that has too many rows to hold at once. */
  @FunctionalInterface
  public interface Limit extends Serializable {
    void check(String id, long rows);
  }

  private final String id;
  private final Remaining remaining;

  private IdRows(String id, Remaining remaining) {
    this.id = id;
    this.remaining = remaining;
  }

  /** Cuts ordered blocks at each new id. Moving on to an id skips what is left of the last. */
  static Iterator<IdRows> split(Iterator<RowBlock> blocks) {
    var remaining = new Remaining(blocks);
    return Iterators.from(remaining::nextId);
  }

  public String id() {
    return id;
  }

  @Override
  public boolean hasNext() {
    return id.equals(remaining.id());
  }

  @Override
  public RowBlock next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return remaining.take();
  }

  /** Joins the rows, and checks their count as it grows. */
  public RowBlock whole(Limit limit) {
    var pieces = new ArrayList<RowBlock>();
    for (long count = 0; hasNext(); ) {
      RowBlock piece = next();
      count += piece.size();
      limit.check(id, count);
      pieces.add(piece);
    }
    return RowBlock.join(pieces);
  }

  /** The rows of a partition that have not been handed over. */
  private static final class Remaining {
    private final Iterator<RowBlock> blocks;
    private RowBlock block = RowBlock.EMPTY;
    private int row;
    private @Nullable IdRows handed;

    Remaining(Iterator<RowBlock> blocks) {
      this.blocks = blocks;
    }

    /** Returns the id of the next row, or null at the end. */
    @Nullable String id() {
      while (row == block.size() && blocks.hasNext()) {
        block = blocks.next();
        row = 0;
      }
      return row == block.size() ? null : block.id(row);
    }

    /** Returns the next row, with those of its id that follow it in its block. */
    RowBlock take() {
      int from = row;
      row = block.endOfId(from);
      return row - from == block.size() ? block : block.slice(from, row);
    }

    @Nullable IdRows nextId() {
      while (handed != null && handed.hasNext()) {
        take();
      }
      String id = id();
      handed = id == null ? null : new IdRows(id, this);
      return handed;
    }
  }
}
