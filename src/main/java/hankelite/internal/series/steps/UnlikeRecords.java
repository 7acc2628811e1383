package hankelite.internal.series.steps;

import hankelite.internal.rows.ByRecord;
import hankelite.internal.rows.RowBlock;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds records whose outputs move on scales too unlike to share one interval. */
public final class UnlikeRecords implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double UNLIKE = 5;

  /** In fewer steps, a record's scale is partly chance. */
  private static final int SURE_STEPS = 20;

  private final int outputs;

  /** For each output, a record's count of steps and the sum of their squared changes. */
  private final ByRecord records;

  UnlikeRecords(int outputs) {
    this.outputs = outputs;
    records =
        new ByRecord(
            all ->
                IntStream.range(0, outputs)
                    .boxed()
                    .flatMap(o -> ends(all, o).stream())
                    .distinct()
                    .toList());
  }

  /** Adds the step to a row from the one before it, which is of the same record. */
  void add(RowBlock rows, int row) {
    double[] sums = records.sumsOf(rows.id(row), 2 * outputs);
    for (int o = 0; o < outputs; o++) {
      double[] values = rows.numbers()[rows.numbers().length - outputs + o];
      double change = values[row] - values[row - 1];
      if (!Double.isNaN(change)) {
        sums[2 * o]++;
        sums[2 * o + 1] += change * change;
      }
    }
  }

  /** Adds the steps of the following rows, and returns this. */
  UnlikeRecords merge(UnlikeRecords later) {
    records.merge(later.records);
    return this;
  }

  /** Returns the records of the smallest and the largest scales. */
  List<ByRecord.Entry> notable() {
    return records.notable();
  }

  /** Returns a warning for each output whose records are unlike. */
  List<String> warnings(List<String> names) {
    List<ByRecord.Entry> found = notable();
    var warnings = new ArrayList<String>();
    for (int o = 0; o < names.size(); o++) {
      List<ByRecord.Entry> ends = ends(found, o);
      if (!ends.isEmpty() && atLeast(ends.get(1), o) > UNLIKE * atMost(ends.get(0), o)) {
        warnings.add(
            String.format(
                Locale.ROOT,
                "The ids differ in size: '%s' moves by about %.3g a step in '%s', and by %.3g in"
                    + " '%s'. They share one model and one interval, which is too narrow for the"
                    + " large and too wide for the small. Scale each id, or fit them apart.",
                names.get(o),
                scale(ends.get(1), o),
                ends.get(1).id(),
                scale(ends.get(0), o),
                ends.get(0).id()));
      }
    }
    return warnings;
  }

  private static double scale(ByRecord.Entry record, int output) {
    return Math.sqrt(record.sums()[2 * output + 1] / record.sums()[2 * output]);
  }

  /** Returns the factor by which chance can move a scale in one of very many short records. */
  private static double doubt(ByRecord.Entry record, int output) {
    return Math.max(1, Math.pow(1e5, 1 / record.sums()[2 * output] - 1.0 / SURE_STEPS));
  }

  private static double atLeast(ByRecord.Entry record, int output) {
    return scale(record, output) / doubt(record, output);
  }

  private static double atMost(ByRecord.Entry record, int output) {
    return scale(record, output) * doubt(record, output);
  }

  /** Returns the records of the smallest and of the largest scale, if any has one. */
  private static List<ByRecord.Entry> ends(List<ByRecord.Entry> records, int output) {
    List<ByRecord.Entry> moving =
        records.stream().filter(record -> scale(record, output) > 0).toList();
    return moving.isEmpty()
        ? moving
        : List.of(
            Collections.min(moving, Comparator.comparingDouble(record -> atMost(record, output))),
            Collections.max(moving, Comparator.comparingDouble(record -> atLeast(record, output))));
  }
}
