package hankelite.internal.series.steps;

import hankelite.internal.exec.Hashing;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Which rows a fit holds out: always a fifth of them, in blocks. */
public sealed interface HoldOut extends Serializable {
  /** Returns, for each row, whether it is held out. */
  boolean[] rows(EncodedRows encoded);

  /** Returns blocks long enough that few held-out windows overlap a training one. */
  static Blocks forContext(int context) {
    return new Blocks(Math.max(32, 8 * (context + 1)));
  }

  /**
   * Every fifth block of about {@code size} rows. Blocks are anchored to absolute time, or else to
   * the start of the record, and shifted by a hash of the id, so short records are held out whole
   * and no batching of the data changes the choice.
   */
  record Blocks(int size) implements HoldOut {
    @Override
    public boolean[] rows(EncodedRows encoded) {
      RowBlock rows = encoded.block();
      double step = encoded.code().step();
      // A power of two, so that batches whose median steps differ a little still agree.
      double width = Math.scalb(1.0, Math.getExponent(Math.sqrt(2) * size * (step > 0 ? step : 1)));
      var heldOut = new boolean[rows.size()];
      int shift = 0;
      for (int row = 0; row < heldOut.length; row++) {
        if (row == 0 || !rows.id(row).equals(rows.id(row - 1))) {
          shift = Math.floorMod(Hashing.of(rows.id(row)), Sequence.HELD_OUT_PERIOD);
        }
        long block = (long) Math.floor((step > 0 ? rows.time(row) : rows.ordinals()[row]) / width);
        heldOut[row] = Math.floorMod(block + shift, Sequence.HELD_OUT_PERIOD) == 2;
      }
      return heldOut;
    }
  }

  /** The whole free runs of one fold, so that every family is tested on runs that it never saw. */
  record Runs(RunPlan plan, int fold) implements HoldOut {
    /** Holds out the fold whose share of the free rows is nearest to a fifth. */
    public static Runs of(RunPlan plan, EncodedRows sample) {
      var rows = new double[Sequence.HELD_OUT_PERIOD];
      plan.spans(sample, true).forEach(span -> rows[span.fold()] += span.end() - span.free());
      double fifth = Vectors.sum(rows) / rows.length;
      return new Runs(
          plan,
          Stream.of(2, 3, 1, 4, 0)
              .min(
                  Comparator.comparingLong(
                      fold -> Math.round(4 * Math.abs(rows[fold] / fifth - 1))))
              .orElseThrow());
    }

    @Override
    public boolean[] rows(EncodedRows encoded) {
      var heldOut = new boolean[encoded.size()];
      for (int row = 0; row < heldOut.length; row++) {
        heldOut[row] = plan.fold(encoded.block(), row) == fold;
      }
      return heldOut;
    }

    public List<RunRange> spans(EncodedRows encoded) {
      return plan.spans(encoded, true).stream().filter(span -> span.fold() == fold).toList();
    }
  }
}
