package hankelite.internal.rows;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Mapper;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.exec.Transform;
import hankelite.internal.quality.Extremes;
import hankelite.internal.schema.Interval;
import hankelite.internal.time.Direction;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeColumn;
import hankelite.internal.time.TimeRange;
import hankelite.internal.time.TimeSteps;
import hankelite.internal.time.TimeUse;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows in record and time order, parsed once and kept. One long record stays split across
 * partitions: each is handed the few rows before its own, so its windows need no shuffle.
 */
public final class Records implements AutoCloseable {
  private final Partitioned<RowBlock> rows;
  private final Plan plan;
  private final boolean reordered;
  private final RowSurvey whole;

  /** What the rows are ordered by, how many earlier ones a window needs, and how they are kept. */
  private record Plan(
      SeriesColumns columns,
      IdOrder order,
      int context,
      UnaryOperator<Partitioned<RowBlock>> keep) {
    /** Keeps rows as they come, and surveys them. */
    Records hold(Partitioned<RowBlock> blocks, boolean reordered) {
      return keep.apply(blocks).releasedIfFailing(kept -> new Records(kept, this, reordered));
    }

    Records ordered(Partitioned<RowBlock> blocks, Function<Records, Direction> direction) {
      Records asRead = hold(blocks, /* reordered= */ false);
      boolean newestFirst = direction.apply(asRead).reversesTies(blocks.engine().progress());
      if (asRead.whole.ordered && !newestFirst) {
        return asRead;
      }
      try (asRead) {
        return hold(
            asRead.sort(new RowOrder(order, newestFirst), asRead.rows), /* reordered= */ true);
      }
    }
  }

  /**
   * How a partition begins inside a record.
   *
   * @param before the last rows of the record that earlier partitions hold
   * @param owner the partition where the record began
   */
  private record Continuation(RowBlock before, int owner) implements Serializable {}

  private final Map<Integer, Continuation> continuing = new HashMap<>();
  private final Map<Integer, Boolean> ending = new HashMap<>();

  private final Map<Map.Entry<Interval, Integer>, RowSurvey> surveyed = new ConcurrentHashMap<>();

  private Records(Partitioned<RowBlock> kept, Plan plan, boolean reordered) {
    this.rows = kept;
    this.plan = plan;
    this.reordered = reordered;
    SeriesColumns columns = plan.columns;
    IdOrder order = plan.order;
    int context = plan.context;
    whole = new RowSurvey(columns, order, context);
    List<RowSurvey> parts =
        rows.transform((partition, items) -> Iterators.of(survey(items, columns, order, context)))
            .collect("reading");
    int owner = 0;
    int lastWithRows = -1;
    for (int partition = 0; partition < parts.size(); partition++) {
      RowSurvey part = parts.get(partition);
      if (whole.tail != null
          && part.first != null
          && part.first.id(0).equals(whole.tail.id(whole.tail.size() - 1))) {
        RowBlock tail = whole.tail.tail((int) Math.min(context, whole.lastRecordRows));
        RowBlock before = tail.numbered(whole.lastRecordRows - tail.size(), 0);
        continuing.put(partition, new Continuation(before, owner));
        ending.remove(lastWithRows);
      }
      if (part.first != null) {
        lastWithRows = partition;
        ending.put(partition, true);
      }
      owner =
          part.first == null || (continuing.containsKey(partition) && part.isOneRecord())
              ? owner
              : partition;
      whole.add(part);
    }
  }

  /**
   * Orders non-empty blocks, sorting only if need be, for windows of {@code context} earlier rows.
   */
  public static Records of(Partitioned<RowBlock> blocks, SeriesColumns columns, int context) {
    return new Plan(columns, IdOrder.COUNTED, context, Partitioned::cached)
        .ordered(blocks, Records::direction);
  }

  /** Orders them for work on {@link #eachId}, with the ids in the order that outputs list them. */
  public static Records inOrderOfOutput(Partitioned<RowBlock> blocks, SeriesColumns columns) {
    return new Plan(columns, IdOrder.of(columns.id()), 1, Partitioned::cached)
        .ordered(blocks, Records::direction);
  }

  /** The same for rows whose reader knows their direction, once it has read them. */
  public static Records inOrderOfOutput(
      Partitioned<RowBlock> blocks, SeriesColumns columns, Supplier<Direction> direction) {
    return new Plan(columns, IdOrder.of(columns.id()), 1, Partitioned::cached)
        .ordered(blocks, asRead -> direction.get());
  }

  /**
   * Orders rows whose use has no known end, as those of a lazy data frame. They are kept as the
   * output of a shuffle, which Spark deletes once nothing refers to it.
   */
  public static Records lasting(
      Partitioned<RowBlock> blocks, SeriesColumns columns, IdOrder order, int context) {
    return new Plan(columns, order, context, Records::shuffledInPlace)
        .ordered(blocks, Records::direction);
  }

  static Partitioned<RowBlock> shuffledInPlace(Partitioned<RowBlock> rows) {
    return Shuffles.nearby(
        rows.<Routed<RowBlock>>transform(
            (partition, items) -> Iterators.map(items, block -> new Routed<>(partition, block))));
  }

  /**
   * Returns these rows without the {@link Strays}, and closes them if it returns others or fails.
   *
   * @param describe names a position
   */
  public Records withoutStrays(TimeUse use, LongFunction<String> describe, Consumer<String> warn) {
    return without(strays(use, medianStep(), describe, warn));
  }

  /**
   * Finds the strays and warns of them, and closes these rows if it fails.
   *
   * @param step by which a gap is long or not; 0 for rows that come at no steady rate
   */
  public Strays strays(
      TimeUse use, double step, LongFunction<String> describe, Consumer<String> warn) {
    String time = plan.columns.time();
    if (time == null) {
      return Strays.NONE;
    }
    var times =
        new TimeColumn(
            time,
            plan.columns.clock(),
            whole.times,
            step,
            rows.transform((partition, blocks) -> Iterators.flatMap(blocks, RowBlock::stamps)),
            describe);
    return rows.releasedIfFailing(kept -> times.check(use, warn));
  }

  /** Returns the other rows, and closes these unless they are the same. */
  public Records without(Strays strays) {
    if (strays.equals(Strays.NONE)) {
      return this;
    }
    try (Records all = this) {
      return plan.hold(
          all.rows.map(block -> block.without(strays)).filter(block -> block.size() > 0),
          reordered);
    }
  }

  /** Sorts these rows, or about as many that were derived from them. */
  private Partitioned<RowBlock> sort(RowOrder into, Partitioned<RowBlock> blocks) {
    return into.sort(blocks, whole.rows, whole.heapBytes);
  }

  private static RowSurvey survey(
      Iterator<RowBlock> blocks, SeriesColumns columns, IdOrder order, int context) {
    var survey = new RowSurvey(columns, order, context);
    blocks.forEachRemaining(survey::add);
    return survey;
  }

  private Direction direction() {
    return whole.direction;
  }

  public long count() {
    return whole.rows;
  }

  public SeriesColumns columns() {
    return plan.columns;
  }

  /** Returns the sorted levels of each category. */
  public List<List<String>> levels() {
    return whole.levels.stream().map(List::copyOf).toList();
  }

  /** Returns the median step in time, or 0 without one. */
  public double medianStep() {
    return whole.steps.median();
  }

  public Partitioned<RowBlock> rows() {
    return rows;
  }

  public long recordCount() {
    return whole.records;
  }

  /** Returns the extremes of the numeric columns. */
  public Extremes values() {
    return whole.values;
  }

  /** Returns the same for the rows of {@link #within}. */
  public Extremes values(Interval interval, int before) {
    return survey(interval, before).values;
  }

  public long count(Interval interval) {
    return survey(interval, 0).rows;
  }

  private RowSurvey survey(Interval interval, int before) {
    if (holdsAll(interval)) {
      return whole;
    }
    SeriesColumns roles = plan.columns;
    return surveyed.computeIfAbsent(
        Map.entry(interval, before),
        unused -> {
          var all = new RowSurvey(roles, IdOrder.COUNTED, 1);
          within(interval, before)
              .transform(
                  (partition, blocks) -> Iterators.of(survey(blocks, roles, IdOrder.COUNTED, 1)))
              .gather("measuring", all::add);
          return all;
        });
  }

  private boolean holdsAll(Interval interval) {
    return interval.from() <= whole.times.low() && whole.times.high() < interval.until();
  }

  /** Returns the rows in an interval, and in each record up to so many rows before its first. */
  public Partitioned<RowBlock> within(Interval interval, int before) {
    return holdsAll(interval)
        ? rows
        : withContext()
            .transform(
                (partition, parts) ->
                    Iterators.flatMap(
                        parts, part -> part.within(interval, before).blocks().iterator()));
  }

  public TimeRange times() {
    return whole.times;
  }

  public TimeSteps steps() {
    return whole.steps;
  }

  public double firstRepeatedTime() {
    return whole.firstRepeatedTime;
  }

  public boolean anyValueIsMissing() {
    return whole.anyMissing;
  }

  /** Returns true for each partition whose last record does not go on in a later one. */
  public Map<Integer, Boolean> partitionsThatEndARecord() {
    return Map.copyOf(ending);
  }

  public boolean anyRecordEndsBlank() {
    return whole.anyRecordEndsBlank();
  }

  /** Returns the blocks, numbered, and each after the earlier rows that its windows need. */
  public Partitioned<RowBlock> withContext() {
    int reach = plan.context;
    return rows.transformWith(
        continuing,
        (partition, blocks, start) ->
            withContext(blocks, start == null ? null : start.before, reach));
  }

  /** Adds context to the blocks of one partition. */
  public static Iterator<RowBlock> withContext(
      Iterator<RowBlock> blocks, @Nullable RowBlock before, int context) {
    var previous = new AtomicReference<>(before);
    return Iterators.map(
        blocks,
        block ->
            previous.updateAndGet(
                last -> last == null ? block.numbered(0, 0) : last.followedBy(block, context)));
  }

  /** Hands each id's rows to a function, and returns its results in the order of the ids. */
  public <R> Partitioned<R> eachId(Mapper<IdRows, Iterator<R>> function) {
    return wholeRecords()
        .transform((partition, blocks) -> Iterators.flatMap(IdRows.split(blocks), function));
  }

  /** Work along an id's rows that needs to know something of them all. */
  @FunctionalInterface
  public interface SecondLook<S, R> extends Serializable {
    Iterator<R> apply(IdRows rows, S found);
  }

  /** Hands each id's rows to one function, and then again to another with what that one found. */
  public <S, R> Partitioned<R> eachId(Mapper<IdRows, S> first, SecondLook<S, R> second) {
    Partitioned<RowBlock> records = wholeRecords();
    return records.zip(
        records,
        (ahead, blocks) -> {
          Iterator<S> found = Iterators.map(IdRows.split(ahead), first);
          return Iterators.flatMap(IdRows.split(blocks), rows -> second.apply(rows, found.next()));
        });
  }

  /** Returns the rows with each record in one partition, for work that must run along it. */
  public Partitioned<RowBlock> wholeRecords() {
    return continuing.isEmpty() ? rows : Shuffles.nearby(pieces());
  }

  /**
   * Returns the blocks, cut and addressed so that each record goes to the partition where it began.
   */
  private Partitioned<Routed<RowBlock>> pieces() {
    return rows.transformWith(
        continuing,
        (partition, blocks, start) ->
            Iterators.flatMap(blocks, block -> route(block, partition, start)));
  }

  /** Runs work along whole records, which gives one result for each block. */
  public <R> Along<R> along(Transform<RowBlock, R> work) {
    var lasts = new HashMap<Integer, Integer>();
    continuing.forEach((partition, start) -> lasts.merge(start.owner, partition, Math::max));
    return new Along<>(pieces(), lasts, work);
  }

  /** Returns each id's rows as one block, in the order of the ids. */
  public Partitioned<RowBlock> wholeIds(IdRows.Limit limit) {
    return eachId(id -> Iterators.of(id.whole(limit)));
  }

  /** Returns the same, ordered by where each id first stood in the input. */
  public Partitioned<RowBlock> wholeIdsAsFirstSeen(IdRows.Limit limit) {
    if (!reordered) {
      return wholeIds(limit);
    }
    // The rows of an id get one position, so the stable sort keeps them together and in order.
    return sort(RowOrder.INPUT, wholeIds(limit).map(RowBlock::placedTogether))
        .transform(
            (partition, blocks) -> Iterators.map(IdRows.split(blocks), id -> id.whole(limit)));
  }

  private static Iterator<Routed<RowBlock>> route(
      RowBlock block, int partition, @Nullable Continuation start) {
    if (start == null) {
      return Iterators.of(new Routed<>(partition, block));
    }
    int moved = block.id(0).equals(start.before.id(0)) ? block.endOfId(0) : 0;
    return Stream.of(
            new Routed<>(start.owner, block.slice(0, moved)),
            new Routed<>(partition, block.slice(moved, block.size())))
        .filter(routed -> routed.item().size() > 0)
        .iterator();
  }

  /** Returns rows that were derived from these, back in the order of the input. */
  public Partitioned<RowBlock> inInputOrder(Partitioned<RowBlock> derived) {
    return reordered ? sort(RowOrder.INPUT, derived) : derived;
  }

  @Override
  public void close() {
    rows.release();
  }
}
