package hankelite.internal.series.steps;

import hankelite.internal.quality.Outliers;
import hankelite.internal.quality.Ranges;
import hankelite.internal.quality.SimilarLabels;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import java.util.ArrayList;
import java.util.List;

/** What in a table's rows could make a fit or a prediction wrong, though nothing fails. */
public final class RowChecks {
  static final Outliers.Scan<RowBlock> VALUES =
      (block, outliers) -> outliers.add(block.numbers(), block.positions());

  private RowChecks() {}

  /** Returns the warnings about rows to learn from. */
  public static List<String> forFitting(Records records, Coverage coverage) {
    TimeChecks.requireSeconds(records);
    var warnings = new ArrayList<>(TimeChecks.warnings(records, coverage));
    warnings.addAll(coverage.scales().warnings(records.columns().outputs()));
    records
        .levels()
        .forEach(levels -> SimilarLabels.warning("levels", levels).ifPresent(warnings::add));
    return warnings;
  }

  /** Returns the warnings about values far from those that a model was fitted to. */
  public static List<String> unfamiliar(Records records, Interval interval, Ranges fitted) {
    List<String> names = records.columns().numeric();
    return new Outliers.Pass<>(fitted.withMargin(), VALUES)
        .run(records.within(interval, 0), records.values(interval, 0).ranges())
        .asUnfamiliar(column -> "the column '" + names.get(column) + "'", fitted, "row");
  }
}
