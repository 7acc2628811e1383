package hankelite.internal.series.statespace;

import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import java.util.List;

/** Runs to descend on, on threads or on Spark, and how many of their outputs count. */
record PackedRuns(Partitioned<PackedRun> runs, double values) {
  private static final int VALUES_PER_PARTITION = 8_000;
  private static final int MOST_PARTITIONS = 32;

  /** Spreads runs over this machine's threads, in parts that do not depend on their number. */
  static PackedRuns of(List<PackedRun> runs) {
    long values = runs.stream().mapToLong(PackedRun::values).sum();
    long parts = Math.min(MOST_PARTITIONS, Long.highestOneBit(1 + values / VALUES_PER_PARTITION));
    return new PackedRuns(new LocalEngine().split(runs, (int) parts), (double) values);
  }

  /**
   * Returns the mean squared error of the mean of some networks' runs; infinite if it overflows.
   */
  double error(List<Network> members) {
    double mean = runs.fold("running freely", new SquaredErrors(members))[0] / values;
    return Double.isNaN(mean) ? Double.POSITIVE_INFINITY : mean;
  }

  double error(Network network) {
    return error(List.of(network));
  }
}
