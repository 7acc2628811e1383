package hankelite.internal.series.model;

import hankelite.internal.exec.Parallel;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.LeadErrors;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.RunRange;
import hankelite.internal.series.steps.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a free run loses by starting from fewer measured rows than its model reads.
 *
 * @param deviations for starts of 0, 1, 2, 4, 8 rows and so on, how far such a run lies from one
 *     with a full start: encoded root mean squares, {@code [band of leads][output]}
 */
public record ShortStarts(List<Matrix> deviations) implements Serializable {

  public static final ShortStarts UNKNOWN = new ShortStarts(List.of());

  private static final int ORIGINS = 100;

  /** Most of the loss comes at once, so only one run in so many goes on past its first rows. */
  private static final int RUNS_PER_LONG_ONE = 6;

  private static final int FIRST_ROWS = 16;
  private static final int LONG_ROWS = 256;
  private static final int BANDS = 14;

  /** Compares both kinds of start at rows that are spread over a sample. */
  static ShortStarts measure(Dynamics model, EncodedRows rows) {
    int full = model.startRows(rows.code());
    List<RunRange> spans = spans(rows, full);
    List<Run> started = spans.stream().map(span -> run(model, rows, span, full)).toList();
    List<Integer> starts =
        Stream.iterate(0, few -> few < full && !spans.isEmpty(), few -> Math.max(1, 2 * few))
            .toList();
    return new ShortStarts(
        Parallel.map(
            starts,
            few ->
                deviations(
                    spans.stream().map(span -> run(model, rows, span, few)).toList(),
                    started,
                    few)));
  }

  private static List<RunRange> spans(EncodedRows rows, int full) {
    List<RunRange> whole = new RunPlan(full, Integer.MAX_VALUE, false).spans(rows, true);
    int stride = 1 + RunRange.freeRows(whole) / ORIGINS;
    var spans = new ArrayList<RunRange>();
    int passed = 0;
    for (RunRange span : whole) {
      for (int free = span.free(); free < span.end(); free++) {
        if (passed++ % stride == 0) {
          int length = spans.size() % RUNS_PER_LONG_ONE == 0 ? LONG_ROWS : FIRST_ROWS;
          int end = Math.min(span.end(), free + length);
          spans.add(new RunRange(free - full, free, end, span.fold()));
        }
      }
    }
    return spans;
  }

  private static Run run(Dynamics model, EncodedRows rows, RunRange span, int measured) {
    EncodedRows run = rows.slice(span.free() - measured, span.end()).measuredUntil(measured);
    return model.runner(Runner.Mode.SIMULATE).next(run);
  }

  private static Matrix deviations(List<Run> early, List<Run> started, int few) {
    int p = early.get(0).values().length;
    var squares = new Matrix(BANDS, p);
    var counts = new double[BANDS];
    for (int k = 0; k < early.size(); k++) {
      Run run = early.get(k);
      Run other = started.get(k);
      int shift = other.fed().size() - run.fed().size();
      for (int row = few; row < run.fed().size(); row++) {
        if (run.diverged() < 0
            && other.diverged() < 0
            && run.predicts(row)
            && other.predicts(row + shift)) {
          int band = LeadErrors.band(Math.max(1, run.leads()[row]), BANDS);
          counts[band]++;
          for (int o = 0; o < p; o++) {
            squares.add(
                band, o, Math.pow(run.values()[o][row] - other.values()[o][row + shift], 2));
          }
        }
      }
    }
    var deviations = new Matrix(BANDS, p);
    for (int band = 0; band < BANDS; band++) {
      for (int o = 0; o < p; o++) {
        deviations.set(
            band,
            o,
            counts[band] > 0
                ? Math.sqrt(squares.get(band, o) / counts[band])
                : fading(deviations, band, o));
      }
    }
    return deviations;
  }

  /** Goes on at the rate of the last two bands. Each band is twice as long as the one before. */
  private static double fading(Matrix deviations, int band, int output) {
    double last = deviations.get(Math.max(0, band - 1), output);
    double before = deviations.get(Math.max(0, band - 2), output);
    return last < before ? last * Math.pow(last / before, 2) : last;
  }

  /** Returns the deviation of a run that so many rows started, which are fewer than it reads. */
  double deviation(int measured, int lead, int output) {
    if (deviations.isEmpty()) {
      return 0;
    }
    int kind = Integer.SIZE - Integer.numberOfLeadingZeros(measured);
    Matrix table = deviations.get(Math.min(kind, deviations.size() - 1));
    return table.get(LeadErrors.band(lead, table.rows()), output);
  }
}
