package hankelite.internal.rows;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Extremes;
import hankelite.internal.schema.Limits;
import hankelite.internal.time.Direction;
import hankelite.internal.time.TimeRange;
import hankelite.internal.time.TimeSteps;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one look at a run of rows finds. Surveys of consecutive runs join into that of the whole.
 */
final class RowSurvey implements Serializable {
  private static final long serialVersionUID = 1;

  private final SeriesColumns columns;
  private final IdOrder order;
  private final int context;
  final List<SortedSet<String>> levels = new ArrayList<>();
  final TimeSteps steps = new TimeSteps();
  final Extremes values;
  final TimeRange times = new TimeRange();
  long rows;
  long records;
  long heapBytes;
  boolean anyMissing;
  double firstRepeatedTime = Double.POSITIVE_INFINITY;
  boolean ordered = true;

  final Direction direction = new Direction();

  /** Whether a record before the last one ends in a row without its outputs. */
  boolean earlierRecordEndsBlank;

  /** How many of the last rows belong to the last record. */
  long lastRecordRows;

  @Nullable RowBlock first;

  /** The last {@code context} rows. */
  @Nullable RowBlock tail;

  RowSurvey(SeriesColumns columns, IdOrder order, int context) {
    this(columns, order, context, new Extremes(columns.numeric().size()));
  }

  private RowSurvey(SeriesColumns columns, IdOrder order, int context, Extremes values) {
    this.values = values;
    this.order = order;
    this.columns = columns;
    this.context = context;
    columns.categories().forEach(name -> levels.add(new TreeSet<>()));
  }

  void add(RowBlock block) {
    // Only the columns that have roles, since extremes take room for each column in each partition.
    values.add(Arrays.copyOf(block.numbers(), values.columns()));
    times.add(block.times());
    for (int from = 0, to; block.timed() && from < block.size(); from = to) {
      to = block.endOfId(from);
      direction.add(block.id(from), block.times(), from, to);
    }
    var survey = new RowSurvey(columns, order, context, new Extremes(0));
    survey.rows = block.size();
    survey.records = 1;
    survey.heapBytes = block.heapBytes();
    survey.anyMissing =
        !Arrays.stream(block.numbers()).allMatch(Vectors::allFinite)
            || Arrays.stream(block.levels()).anyMatch(cells -> Arrays.asList(cells).contains(""));
    survey.first = block.slice(0, 1);
    survey.tail = block.tail(context);
    survey.lastRecordRows = 1;
    for (int row = 1; row < block.size(); row++) {
      survey.lastRecordRows =
          survey.follow(block, row - 1, block, row) ? survey.lastRecordRows + 1 : 1;
      survey.records += survey.lastRecordRows == 1 ? 1 : 0;
    }
    for (int c = 0; c < levels.size(); c++) {
      survey.levels.get(c).addAll(new HashSet<>(Arrays.asList(block.levels()[c])));
    }
    add(survey);
  }

  void add(RowSurvey later) {
    if (later.first == null || later.tail == null) {
      return;
    }
    boolean continued = tail != null && follow(tail, tail.size() - 1, later.first, 0);
    lastRecordRows = later.lastRecordRows + (continued && later.isOneRecord() ? lastRecordRows : 0);
    rows += later.rows;
    heapBytes += later.heapBytes;
    records += later.records - (continued ? 1 : 0);
    anyMissing |= later.anyMissing;
    firstRepeatedTime = Math.min(firstRepeatedTime, later.firstRepeatedTime);
    values.addAll(later.values);
    times.merge(later.times);
    direction.merge(later.direction);
    ordered &= later.ordered;
    earlierRecordEndsBlank |= later.earlierRecordEndsBlank;
    steps.addAll(later.steps);
    first = first == null ? later.first : first;
    tail = tail == null ? later.tail : RowBlock.join(List.of(tail, later.tail)).tail(context);
    for (int c = 0; c < levels.size(); c++) {
      levels.get(c).addAll(later.levels.get(c));
      levels.get(c).remove("");
      if (levels.get(c).size() > Limits.MAX_CATEGORIES) {
        throw HankeliteException.badData(
            "The column '%s' has more than %d different texts, the limit for a category. Group"
                + " them, or leave the column out.",
            columns.categories().get(c), Limits.MAX_CATEGORIES);
      }
    }
  }

  boolean isOneRecord() {
    return lastRecordRows == rows;
  }

  boolean anyRecordEndsBlank() {
    return earlierRecordEndsBlank
        || (tail != null && tail.lacksOutput(tail.size() - 1, columns.outputs().size()));
  }

  /** Notes that row j follows row i, and returns whether they belong to one record. */
  private boolean follow(RowBlock a, int i, RowBlock b, int j) {

    if (a.id(i).equals(b.id(j))) {
      double step = b.since(j, a, i);
      steps.add(step);
      ordered &= step >= 0;
      firstRepeatedTime = step == 0 ? Math.min(firstRepeatedTime, b.time(j)) : firstRepeatedTime;
      return true;
    }
    ordered = ordered && order.compare(a.id(i), b.id(j)) < 0;
    earlierRecordEndsBlank |= a.lacksOutput(i, columns.outputs().size());
    return false;
  }
}
