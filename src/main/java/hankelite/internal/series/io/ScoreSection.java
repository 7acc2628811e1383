package hankelite.internal.series.io;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.kind.Detection;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.quality.Threshold;
import hankelite.internal.report.Chart;
import hankelite.internal.report.Html;
import hankelite.internal.rows.Along;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.alarm.Calibration;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesScores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The report's section on alarms: the score over time, and the outputs that are blamed. */
final class ScoreSection {
  private static final int MAX_POINTS = 1500;
  private static final int MAX_CAUSES = 10;
  private static final int HEIGHT = 220;

  private ScoreSection() {}

  /** Draws the rows in an interval, if the model has a threshold. */
  static Html of(FittedSeries model, Records records, Interval interval) {
    Calibration kept = model.calibration();
    if (kept == null) {
      return Html.EMPTY;
    }
    Threshold threshold = kept.threshold(Detection.USUAL_RATE);
    try (Along<SeriesScores.Scored> scored = SeriesScores.of(model, records, threshold.value())) {
      return of(
          model, records, interval, threshold, scored.results().map(SeriesScores.Scored::rows));
    }
  }

  private static Html of(
      FittedSeries model,
      Records records,
      Interval interval,
      Threshold threshold,
      Partitioned<RowBlock> scored) {
    Survey survey = scored.fold("scoring", new SurveyPass(interval, model.outputs().size()));
    if (survey.scored == 0) {
      return Html.EMPTY;
    }
    Trace trace = scored.fold("drawing scores", new TracePass(interval, survey.record));
    long alarms = Arrays.stream(survey.blamed).sum();
    return Html.section(
        "alarms",
        "Score over time",
        Html.note(
            String.format(
                Locale.ROOT,
                "%s in %s (%.2f%%). The threshold, %s for 1%% false alarms, comes from %s.",
                Counted.of(alarms, "alarm"),
                Counted.of(survey.scored, "scored row"),
                100.0 * alarms / survey.scored,
                Evaluation.show(threshold.value()),
                threshold.basis())),
        threshold.warning().map(Html::note).orElse(Html.EMPTY),
        caption(survey, trace, records),
        chart(model, trace, threshold.value()),
        alarms == 0 ? Html.EMPTY : causes(survey.blamed, model.outputs()));
  }

  private static Html caption(Survey survey, Trace trace, Records records) {
    String record =
        records.recordCount() > 1
            ? "Record " + Html.clip(survey.record, 60) + " has the highest score, and is shown. "
            : "";
    String thinned =
        trace.bits > 0
            ? "Each point is the highest of " + Counted.of(1L << trace.bits, "row") + ". "
            : "";
    return Html.note(record + thinned + "Drag to zoom.");
  }

  private static Html chart(FittedSeries model, Trace trace, double threshold) {
    boolean timed = model.columns().time() != null;
    double[] x =
        trace.peaks.values().stream()
            .mapToDouble(peak -> timed ? peak.time : peak.ordinal + 1.0)
            .toArray();
    double[] scores = trace.peaks.values().stream().mapToDouble(Peak::score).toArray();
    return (timed
            ? Chart.alongTime(model.columns().clock(), x)
            : new Chart("row", Chart.Scale.COUNT, x))
        .with("threshold", Chart.Style.GUIDE, Vectors.filled(x.length, threshold))
        .with("score", Chart.Style.LINE, scores)
        .html("score", Chart.Scale.LOG, HEIGHT);
  }

  private static Html causes(long[] blamed, List<String> outputs) {
    return Html.table(
        List.of("Cause", "Alarms"),
        IntStream.range(0, blamed.length)
            .filter(o -> blamed[o] > 0)
            .boxed()
            .sorted(Comparator.comparingLong(o -> -blamed[o]))
            .map(o -> List.of(outputs.get(o), String.format(Locale.ROOT, "%,d", blamed[o])))
            .toList(),
        MAX_CAUSES);
  }

  /** Counts of scored rows and of each output's alarms, and the first record of the top score. */
  static final class Survey implements Serializable {
    private static final long serialVersionUID = 1;

    final long[] blamed;
    long scored;
    double highest = Double.NEGATIVE_INFINITY;
    String record = "";

    Survey(int outputs) {
      blamed = new long[outputs];
    }

    void see(double score, String id) {
      if (score > highest) {
        highest = score;
        record = id;
      }
    }
  }

  record SurveyPass(Interval interval, int outputs) implements Fold<RowBlock, Survey> {
    @Override
    public Survey over(Iterator<RowBlock> blocks) {
      var survey = new Survey(outputs);
      blocks.forEachRemaining(
          block -> {
            double[][] scored = block.numbers();
            for (int row = 0; row < block.size(); row++) {
              if (!Double.isNaN(scored[SeriesScores.SCORE][row])
                  && interval.contains(block.time(row))) {
                survey.scored++;
                if (scored[SeriesScores.KIND][row] >= 0) {
                  survey.blamed[(int) scored[SeriesScores.CAUSE][row]]++;
                }
                survey.see(scored[SeriesScores.SCORE][row], block.id(row));
              }
            }
          });
      return survey;
    }

    @Override
    public Survey merge(Survey earlier, Survey later) {
      Arrays.setAll(earlier.blamed, o -> earlier.blamed[o] + later.blamed[o]);
      earlier.scored += later.scored;
      earlier.see(later.highest, later.record);
      return earlier;
    }
  }

  /** A row's score, which is NaN if it has none. */
  record Peak(long ordinal, double time, double score) implements Serializable {
    Peak orLater(Peak later) {
      return later.score > score || (Double.isNaN(score) && !Double.isNaN(later.score))
          ? later
          : this;
    }
  }

  /** The highest score of every 2^bits rows of a record, with as few bits as fit the chart. */
  static final class Trace implements Serializable {
    private static final long serialVersionUID = 1;

    final TreeMap<Long, Peak> peaks = new TreeMap<>();
    int bits;

    void add(Peak peak) {
      peaks.merge(peak.ordinal >> bits, peak, Peak::orLater);
      while (peaks.size() > MAX_POINTS) {
        coarsen(bits + 1);
      }
    }

    void coarsen(int toBits) {
      List<Peak> fine = List.copyOf(peaks.values());
      peaks.clear();
      bits = toBits;
      fine.forEach(peak -> peaks.merge(peak.ordinal >> bits, peak, Peak::orLater));
    }
  }

  record TracePass(Interval interval, String record) implements Fold<RowBlock, Trace> {
    @Override
    public Trace over(Iterator<RowBlock> blocks) {
      var trace = new Trace();
      blocks.forEachRemaining(
          block -> {
            for (int row = 0; row < block.size(); row++) {
              if (block.id(row).equals(record) && interval.contains(block.time(row))) {
                trace.add(
                    new Peak(
                        (long) block.numbers()[SeriesScores.ORDINAL][row],
                        block.time(row),
                        block.numbers()[SeriesScores.SCORE][row]));
              }
            }
          });
      return trace;
    }

    @Override
    public Trace merge(Trace earlier, Trace later) {
      earlier.coarsen(Math.max(earlier.bits, later.bits));
      later.peaks.values().forEach(earlier::add);
      return earlier;
    }

    @Override
    public long resultBytes() {
      return 64L * MAX_POINTS;
    }
  }
}
