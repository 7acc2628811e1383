package hankelite.internal.series.steps;

import hankelite.internal.quality.Lookalikes;
import hankelite.internal.quality.OutlierPass;
import hankelite.internal.quality.Outliers;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** What in a table's rows could make a fit or a prediction wrong, though nothing fails. */
public final class RowChecks {
  private RowChecks() {}

  /** Returns the warnings about rows to learn from. */
  public static List<String> forFitting(Records records, Coverage coverage) {
    TimeChecks.requireSeconds(records);
    var warnings = new ArrayList<String>();
    Interval interval = coverage.interval();
    warnings.addAll(TimeChecks.warnings(records, coverage));
    if (records.recordCount() > 1) {
      warnings.addAll(UnlikeRecords.warnings(records, interval));
    }
    records
        .levels()
        .forEach(levels -> Lookalikes.warning("levels", levels).ifPresent(warnings::add));
    return warnings;
  }

  /** Returns the warnings about values far from those that a model was fitted to. */
  public static List<String> unfamiliar(Records records, Interval interval, Ranges fitted) {
    return outside(records, interval, 0, fitted.withMargin())
        .asUnfamiliar(names(records), fitted, "row");
  }

  static Outliers outside(Records records, Interval interval, int before, Ranges bounds) {
    return new OutlierPass<RowBlock>(
            bounds, (block, outliers) -> outliers.add(block.numbers(), block.positions()))
        .run(records.within(interval, before), records.values(interval, before).ranges());
  }

  private static IntFunction<String> names(Records records) {
    return column -> "the column '" + records.columns().numeric().get(column) + "'";
  }
}
