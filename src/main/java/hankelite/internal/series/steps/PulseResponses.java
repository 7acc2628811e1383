package hankelite.internal.series.steps;

import hankelite.internal.exec.Fold;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Outliers.Spike;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.Segment;
import hankelite.internal.schema.Interval;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pass that tells a real pulse of an input, such as a dose, from a fault of its sensor. It sums
 * how far each output moves over a few rows, where a pulse begins among them and elsewhere.
 *
 * @param ofOutputs the outputs' own spikes
 */
record PulseResponses(Spike pulse, List<Spike> ofOutputs, int outputs, Interval interval)
    implements Fold<Segment, Matrix> {

  static final int SPAN = 8;

  /** An output answers a pulse if its squared moves are then this many times the usual ones. */
  private static final double ANSWER = 25;

  // Rows of the result, which has a column for each output. A sum's count is in the row after it.
  private static final int AFTER_PULSE = 0;
  private static final int ELSEWHERE = 2;
  private static final int FAR_AFTER_PULSE = 4;

  /** Returns the spikes of inputs that an output answers, and of outputs that are such answers. */
  static List<Spike> answered(Records records, Interval interval, List<Spike> spikes) {
    int outputs = records.columns().outputs().size();
    int firstOutput = records.columns().numeric().size() - outputs;
    List<Spike> ofOutputs = spikes.stream().filter(each -> each.column() >= firstOutput).toList();
    var answered = new LinkedHashSet<Spike>();
    for (Spike pulse : spikes.subList(0, spikes.size() - ofOutputs.size())) {
      Matrix sums =
          records
              .segments()
              .fold("checking pulses", new PulseResponses(pulse, ofOutputs, outputs, interval));
      if (IntStream.range(0, outputs)
          .anyMatch(o -> mean(sums, AFTER_PULSE, o) > ANSWER * mean(sums, ELSEWHERE, o))) {
        answered.add(pulse);
        ofOutputs.stream()
            .filter(
                each -> 2 * sums.get(FAR_AFTER_PULSE, each.column() - firstOutput) >= each.count())
            .forEach(answered::add);
      }
    }
    return List.copyOf(answered);
  }

  private static double mean(Matrix sums, int row, int output) {
    return sums.get(row, output) / sums.get(row + 1, output);
  }

  @Override
  public Matrix over(Iterator<Segment> segments) {
    var sums = new Matrix(FAR_AFTER_PULSE + 1, outputs);
    while (segments.hasNext()) {
      Segment segment = segments.next();
      for (int row = Math.max(SPAN, segment.from()); row < segment.rows().size(); row++) {
        if (segment.ordinals()[row] >= SPAN && interval.contains(segment.rows().time(row))) {
          add(segment.rows(), row, sums);
        }
      }
    }
    return sums;
  }

  private void add(RowBlock rows, int row, Matrix sums) {
    double[] input = rows.numbers()[pulse.column()];
    if (pulse.isFar(input[row - SPAN])) {
      return;
    }
    boolean after = IntStream.rangeClosed(row - SPAN, row).anyMatch(at -> pulse.isFar(input[at]));
    for (int o = 0; o < outputs; o++) {
      int column = rows.numbers().length - outputs + o;
      double[] output = rows.numbers()[column];
      boolean far = isFar(column, output[row]);
      sums.add(FAR_AFTER_PULSE, o, after && far ? 1 : 0);
      double move = output[row] - output[row - SPAN];
      // A logger that fails writes its code in every column, so a far output counts only later.
      boolean counts = !far || (after && !pulse.isFar(input[row]));
      if (counts && !isFar(column, output[row - SPAN]) && !Double.isNaN(move)) {
        int side = after ? AFTER_PULSE : ELSEWHERE;
        sums.add(side, o, move * move);
        sums.add(side + 1, o, 1);
      }
    }
  }

  private boolean isFar(int column, double value) {
    return ofOutputs.stream().anyMatch(spike -> spike.column() == column && spike.isFar(value));
  }

  @Override
  public Matrix merge(Matrix earlier, Matrix later) {
    return earlier.plus(1, later);
  }
}
