package hankelite.internal.series.steps;

import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How many windows of each length some rows offer, and why the other rows offer none.
 *
 * @param byReach the rows with outputs, by the longest window that ends there, up to some cap
 * @param counts the rows, records, gaps and so on, under the names that reports give them
 * @param features the summary of the rows that have every feature
 * @param scales how far the outputs of each record move in a step
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Coverage(
    double[] byReach, Map<String, Long> counts, Scatter features, UnlikeRecords scales)
    implements Serializable {
  public static final String ROWS = "rows read";
  public static final String GAPS = "gaps in time";
  public static final String REPEATS = "repeated times";
  public static final String MISSING = "rows with a missing value";

  /** Measures ordered rows, for windows of up to {@code cap} steps that end in an interval. */
  public static Coverage of(Records records, int cap, Interval interval) {
    SeriesLayout layout = SeriesLayout.of(records);
    LagSums.requireFits(1, layout.size(), "Use fewer columns, or fewer levels of a category.");
    Coverage coverage =
        records
            .withContext()
            .fold("measuring", new Pass(layout, records.medianStep(), cap, interval));
    if (coverage.count(ROWS) == 0 && records.count() > 0) {
      throw HankeliteException.badData(
          "Of %s, none lies in the interval. Check --from, --until and --time.",
          Counted.of(records.count(), "row"));
    }
    if (!coverage.features.isFinite()) {
      throw HankeliteException.badData(
          "Some values are so large that their squares overflow. Scale them to below 1e150.");
    }
    return coverage;
  }

  public long count(String name) {
    return counts.getOrDefault(name, 0L);
  }

  /** Returns how many windows of a length there are. */
  public long windows(int window) {
    return (long) Arrays.stream(byReach, window, byReach.length).sum();
  }

  /** The pass that measures coverage, for windows of up to {@code cap} steps. */
  public record Pass(SeriesLayout layout, double step, int cap, Interval interval)
      implements Fold<RowBlock, Coverage> {
    @Override
    public Coverage over(Iterator<RowBlock> blocks) {
      SeriesCode code = SeriesCode.raw(layout, step);
      var byReach = new double[cap + 1];
      var counts = new long[5];
      Scatter features = Scatter.EMPTY;
      var scales = new UnlikeRecords(code.outputSize());
      while (blocks.hasNext()) {
        var encoded = new EncodedRows(blocks.next(), code);
        RowBlock rows = encoded.block();
        int[] reach = encoded.reach();
        IntStream.Builder complete = IntStream.builder();
        for (int row = rows.firstOwn(); row < encoded.size(); row++) {
          boolean whole = isComplete(encoded, row);
          if (whole) {
            complete.add(row);
          }
          if (interval.contains(rows.time(row))) {
            boolean continues = encoded.continuesRecord(row);
            byReach[encoded.hasOutputs(row) ? Math.min(cap, reach[row]) : 0]++;
            counts[0]++;
            counts[1] += continues ? 0 : 1;
            counts[2] += continues && code.isGap(encoded.timeStep(row)) ? 1 : 0;
            counts[3] += continues && rows.timed() && encoded.timeStep(row) == 0 ? 1 : 0;
            counts[4] += whole ? 0 : 1;
            if (continues) {
              scales.add(rows, row);
            }
          }
        }
        double[][] values = Arrays.copyOfRange(encoded.components, 1, encoded.components.length);
        features = features.merge(Scatter.of(Batch.select(values, complete.build().toArray())));
      }
      var named = new LinkedHashMap<String, Long>();
      List<String> names = List.of(ROWS, "records", GAPS, REPEATS, MISSING);
      IntStream.range(0, counts.length).forEach(i -> named.put(names.get(i), counts[i]));
      return new Coverage(byReach, named, features, scales);
    }

    private static boolean isComplete(EncodedRows encoded, int row) {
      for (double[] component : encoded.components) {
        if (Double.isNaN(component[row])) {
          return false;
        }
      }
      return true;
    }

    @Override
    public Coverage merge(Coverage a, Coverage b) {
      return new Coverage(
          Vectors.plus(a.byReach, 1, b.byReach),
          sum(a.counts, b.counts),
          a.features.merge(b.features),
          a.scales.merge(b.scales));
    }
  }

  /** Adds counts by name, keeping their order. */
  public static Map<String, Long> sum(Map<String, Long> a, Map<String, Long> b) {
    var sum = new LinkedHashMap<>(a);
    b.forEach((name, count) -> sum.merge(name, count, Long::sum));
    return sum;
  }
}
