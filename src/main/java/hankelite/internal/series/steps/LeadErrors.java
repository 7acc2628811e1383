package hankelite.internal.series.steps;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The errors of models on rows that they were not fitted to, one step ahead and in free runs. Band
 * b holds those of the leads up to 2^b that no earlier band holds.
 */
public final class LeadErrors {

  public static final int BANDS = 8;

  /** Fewer errors than this say nothing of a band. */
  public static final int FEWEST = 20;

  private static final int MAX_RUN_ROWS = 1024;

  /** {@code [band][output]}, each sorted. */
  private final double[][][] errors;

  private LeadErrors(double[][][] errors) {
    this.errors = errors;
  }

  /** Runs each fold's model from its held-out rows, from about so many of them in all. */
  public static LeadErrors of(List<HeldOutFit> folds, EncodedRows rows, int origins) {
    var found = new DoubleStream.Builder[BANDS][rows.code().outputSize()];
    Arrays.stream(found).forEach(band -> Arrays.setAll(band, o -> DoubleStream.builder()));
    folds.forEach(fold -> collect(fold, rows, origins / folds.size(), found));
    return new LeadErrors(
        Arrays.stream(found)
            .map(band -> Arrays.stream(band).map(each -> each.build().sorted().toArray()))
            .map(band -> band.toArray(double[][]::new))
            .takeWhile(band -> band[0].length >= FEWEST)
            .toArray(double[][][]::new));
  }

  private static void collect(
      HeldOutFit fold, EncodedRows rows, int runs, DoubleStream.Builder[][] found) {
    boolean[] heldOut = fold.heldOut().rows(rows);
    Run oneStep = fold.model().runner(Runner.Mode.ONE_STEP).next(rows);
    collect(oneStep, rows, row -> heldOut[row], found);

    int start = fold.model().startRows(rows.code());
    int[] origins =
        IntStream.range(start, rows.size())
            .filter(row -> heldOut[row] && oneStep.predicts(row))
            .toArray();
    int length = Math.min(MAX_RUN_ROWS, rows.code().horizon() << (BANDS - 1));
    for (int k = 0; k < origins.length; k += Math.max(1, origins.length / runs)) {
      int from = origins[k] - start;
      EncodedRows run = rows.slice(from, Math.min(rows.size(), origins[k] + length));
      Run free = fold.model().runner(Runner.Mode.SIMULATE).next(run);
      collect(
          free,
          run,
          row -> free.diverged() < 0 && heldOut[from + row] && free.leads()[row] > 1,
          found);
    }
  }

  private static void collect(
      Run run, EncodedRows measured, IntPredicate wanted, DoubleStream.Builder[][] found) {
    for (int row = 0; row < (run.diverged() < 0 ? measured.size() : run.diverged()); row++) {
      if (run.predicts(row) && measured.hasOutputs(row) && wanted.test(row)) {
        DoubleStream.Builder[] band = found[band(run.leads()[row], BANDS)];
        for (int o = 0; o < band.length; o++) {
          band[o].add(measured.output(o, row) - run.values()[o][row]);
        }
      }
    }
  }

  /** Returns the band of a lead, among so many. The last serves all longer leads too. */
  public static int band(int lead, int bands) {
    return Math.min(bands - 1, Integer.SIZE - Integer.numberOfLeadingZeros(lead - 1));
  }

  /** Returns how many bands, from the first, have enough errors. */
  public int bands() {
    return errors.length;
  }

  /** Returns the measured values less the predicted ones, in rising order. */
  public double[] sorted(int band, int output) {
    return errors[band][output];
  }

  public double meanSquare(int band) {
    return Arrays.stream(errors[band])
        .flatMapToDouble(Arrays::stream)
        .map(error -> error * error)
        .average()
        .orElseThrow();
  }
}
