package hankelite.internal.series.io;

import hankelite.internal.exec.Fold;
import hankelite.internal.quality.Incident;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.model.SeriesScores;
import hankelite.internal.series.model.SeriesScores.Found;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/** What a report's first pass over scored rows finds: counts, and the most serious incidents. */
final class ScoreSurvey implements Serializable {
  private static final long serialVersionUID = 1;

  static final int LISTED = 30;

  /** Each output's alarms. */
  final long[] blamed;

  long scored;
  long incidents;
  double highest = Double.NEGATIVE_INFINITY;

  /** The first record that has the highest score. */
  String record = "";

  /** The most serious first. */
  final ArrayList<Found> serious = new ArrayList<>();

  private final double threshold;

  private ScoreSurvey(int outputs, double threshold) {
    blamed = new long[outputs];
    this.threshold = threshold;
  }

  long alarms() {
    return Arrays.stream(blamed).sum();
  }

  /** Returns an incident's rows, each of which counts as often as its peak holds the threshold. */
  double seriousness(Incident incident) {
    return incident.rows()
        * (incident.peakScore() > threshold ? incident.peakScore() / threshold : 1);
  }

  private void see(double score, String id) {
    if (score > highest) {
      highest = score;
      record = id;
    }
  }

  private void keep(List<Found> later) {
    serious.addAll(later);
    serious.sort(Comparator.comparingDouble(found -> -seriousness(found.incident())));
    serious.subList(Math.min(LISTED, serious.size()), serious.size()).clear();
  }

  record Pass(Interval interval, int outputs, double threshold)
      implements Fold<SeriesScores.Scored, ScoreSurvey> {
    @Override
    public ScoreSurvey over(Iterator<SeriesScores.Scored> blocks) {
      var survey = new ScoreSurvey(outputs, threshold);
      blocks.forEachRemaining(
          block -> {
            add(block.rows(), survey);
            survey.incidents += block.incidents().size();
            survey.keep(block.incidents());
          });
      return survey;
    }

    private void add(RowBlock block, ScoreSurvey survey) {
      double[][] scored = block.numbers();
      for (int row = 0; row < block.size(); row++) {
        if (!Double.isNaN(scored[SeriesScores.SCORE][row]) && interval.contains(block.time(row))) {
          survey.scored++;
          if (scored[SeriesScores.KIND][row] >= 0) {
            survey.blamed[(int) scored[SeriesScores.CAUSE][row]]++;
          }
          survey.see(scored[SeriesScores.SCORE][row], block.id(row));
        }
      }
    }

    @Override
    public ScoreSurvey merge(ScoreSurvey earlier, ScoreSurvey later) {
      Arrays.setAll(earlier.blamed, o -> earlier.blamed[o] + later.blamed[o]);
      earlier.scored += later.scored;
      earlier.incidents += later.incidents;
      earlier.see(later.highest, later.record);
      earlier.keep(later.serious);
      return earlier;
    }
  }
}
