package hankelite.internal.series.steps;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Spike;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pass that tells real far values from faults of a sensor, by the other columns. An input's
 * pulse is real if an output moves after it, and an output's if it follows something in an input.
 *
 * @param faults far values that prove nothing of another column
 * @param levels those of each category
 */
record PulseResponses(
    Spike spike,
    List<Spike> faults,
    SeriesColumns columns,
    List<List<String>> levels,
    Interval interval)
    implements Fold<RowBlock, Matrix> {

  /** An answer comes within so many rows, which is the longest window that a fit tries. */
  static final int SPAN = 25;

  /**
   * An output answers a pulse if its mean move is then this many standard errors from the usual.
   */
  private static final double ANSWER = 6;

  /** Far outputs follow an input if they account for this share of its variance. */
  private static final double FOLLOWS = 0.15;

  /** A category with more levels than this has too few rows of each. */
  private static final int MOST_LEVELS = 20;

  // The result has a row for each other column and lag. It holds the count, the sum and the sum of
  // squares of the rows at the spike, and then of the others.
  private static final int ELSEWHERE = 3;

  /** Returns the spikes of inputs that an output answers, and of outputs that are such answers. */
  static List<Spike> answered(Records records, Interval interval, List<Spike> spikes) {
    var faults = new ArrayList<>(spikes);
    // Inputs come first, so that the real ones among them can vouch for outputs.
    for (Spike spike : spikes) {
      var pass =
          new PulseResponses(
              spike, List.copyOf(faults), records.columns(), records.levels(), interval);
      if (Arrays.stream(records.withContext().fold("checking pulses", pass).toRows())
          .anyMatch(pass::showsLink)) {
        faults.remove(spike);
      }
    }
    return spikes.stream().filter(spike -> !faults.contains(spike)).toList();
  }

  private int firstOutput() {
    return columns.numeric().size() - columns.outputs().size();
  }

  private boolean showsLink(double[] sums) {
    double others = sums[ELSEWHERE];
    double difference = sums[1] / sums[0] - sums[ELSEWHERE + 1] / others;
    double between = difference * difference * sums[0] * others / (sums[0] + others);
    double within =
        Math.max(0, sums[ELSEWHERE + 2] - sums[ELSEWHERE + 1] * sums[ELSEWHERE + 1] / others);
    // What rounding leaves of a constant column is no difference.
    return between > 1e-12 * sums[2]
        && between > ANSWER * ANSWER * within / others
        && (spike.column() < firstOutput() || between > FOLLOWS * (between + within));
  }

  @Override
  public Matrix over(Iterator<RowBlock> blocks) {
    int firstOutput = firstOutput();
    boolean ofInput = spike.column() < firstOutput;
    int fewLevels = levels.stream().mapToInt(List::size).filter(size -> size <= MOST_LEVELS).sum();
    var sums =
        new Matrix(
            SPAN * (ofInput ? columns.outputs().size() : firstOutput + fewLevels), 2 * ELSEWHERE);
    while (blocks.hasNext()) {
      RowBlock rows = blocks.next();
      List<double[]> others = ofInput ? outputs(rows) : inputs(rows);
      double[] own = rows.numbers()[spike.column()];
      for (int row = rows.firstOwn(); row < rows.size(); row++) {
        long reach =
            interval.contains(rows.time(row))
                ? Math.min(SPAN, Math.min(row, rows.ordinals()[row]))
                : 0;
        for (int k = 0; k < others.size(); k++) {
          double[] other = others.get(k);
          for (int lag = 0; lag < reach; lag++) {
            int at = row - lag;
            if (!ofInput) {
              add(sums, k * SPAN + lag, own[row], other[at]);
            } else if (!spike.isFar(own[at - 1])) {
              add(sums, k * SPAN + lag, own[at], other[row] - other[at - 1]);
            }
          }
        }
      }
    }
    return sums;
  }

  private void add(Matrix sums, int row, double own, double other) {
    if (!Double.isNaN(own) && !Double.isNaN(other)) {
      int side = spike.isFar(own) ? 0 : ELSEWHERE;
      sums.add(row, side, 1);
      sums.add(row, side + 1, other);
      sums.add(row, side + 2, other * other);
    }
  }

  /** A logger that fails writes a code in every column, so those rows' outputs answer nothing. */
  private List<double[]> outputs(RowBlock rows) {
    double[] input = rows.numbers()[spike.column()];
    return IntStream.range(firstOutput(), rows.numbers().length)
        .mapToObj(
            c -> {
              double[] sound = withoutFaults(rows, c);
              return IntStream.range(0, rows.size())
                  .mapToDouble(
                      row -> followsPulse(input, row) ? rows.numbers()[c][row] : sound[row])
                  .toArray();
            })
        .toList();
  }

  private boolean followsPulse(double[] input, int row) {
    return input[row] != spike.value()
        && IntStream.rangeClosed(Math.max(0, row - SPAN), row)
            .anyMatch(at -> spike.isFar(input[at]));
  }

  /** Returns the numeric inputs, and an indicator of each level. */
  private List<double[]> inputs(RowBlock rows) {
    var inputs = new ArrayList<double[]>();
    IntStream.range(0, firstOutput()).forEach(c -> inputs.add(withoutFaults(rows, c)));
    for (int c = 0; c < levels.size(); c++) {
      String[] cells = rows.levels()[c];
      for (String level : levels.get(c).size() <= MOST_LEVELS ? levels.get(c) : List.<String>of()) {
        inputs.add(Arrays.stream(cells).mapToDouble(cell -> cell.equals(level) ? 1 : 0).toArray());
      }
    }
    return inputs;
  }

  private double[] withoutFaults(RowBlock rows, int column) {
    double[] values = rows.numbers()[column];
    return faults.stream()
        .filter(fault -> fault.column() == column)
        .findFirst()
        .map(fault -> fault.leftOutOf(values))
        .orElse(values);
  }

  @Override
  public Matrix merge(Matrix earlier, Matrix later) {
    return earlier.plus(1, later);
  }
}
