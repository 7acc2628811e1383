package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.prepare.Prepared.Changes;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.quality.Lookalikes;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.SparkEngine;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Grid;
import hankelite.internal.time.Showings;
import hankelite.internal.time.Stamp;
import hankelite.internal.time.Strays;
import hankelite.internal.time.TimeRange;
import hankelite.internal.time.TimeUse;
import hankelite.internal.time.TimeWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Reads a raw export, and writes one row for each id and interval. */
public final class Preparation {
  /** A task sorts or lays out about this many cells. */
  private static final long CELLS_IN_A_TASK = 2_000_000;

  private static final int MOST_TASKS = 10_000;
  private static final int NAMES_SHOWN = 10;

  /** Past this share of blank cells, the interval or the times are probably not as meant. */
  private static final double MOSTLY = 0.5;

  private final Session session;
  private final Table table;
  private final Recipe recipe;
  private final List<Dataset<Row>> kept = new ArrayList<>();

  /** Takes a recipe whose columns are spelled as the table does. */
  public Preparation(Session session, Table table, Recipe recipe) {
    this.session = session;
    this.table = table;
    this.recipe = recipe;
  }

  public Prepared write(String output) {
    // These look at the table before Spark starts, so that most mistakes are named at once.
    List<String> values = valueColumns();
    warnOfLaterColumns();
    Grid grid = grid();
    TimeWriter times = timeline().writer(grid, recipe.width(), Output.isText(output));
    Showings hours = timeline().showings();
    session.requireSpark();
    SparkEngine engine = session.sparkEngine();
    JavaRDD<Row> readings = engine.unwrap(ReadingInput.read(table, recipe, values, grid, hours));
    try {
      return engine.run(
          "preparing",
          () ->
              write(
                  keep(session.spark().createDataFrame(readings, Reading.SCHEMA)),
                  values,
                  grid,
                  times,
                  output));
    } finally {
      // Blocks that are still being removed when a local Spark stops print stack traces.
      kept.forEach(frame -> frame.unpersist(session.spark().sparkContext().isLocal()));
    }
  }

  private Timeline timeline() {
    return table.timeline(recipe.keys(), recipe.time());
  }

  /** Returns the readings whose times are no strays, which is the same frame if all are. */
  private Dataset<Row> withoutStrays(Dataset<Row> readings, Grid grid) {
    Partitioned<Row> times = session.sparkEngine().wrap(readings.select("time").javaRDD());
    TimeRange range =
        TimeRange.of(
            times.transform((partition, rows) -> Iterators.from(() -> nextTimes(rows))),
            block -> block);
    Strays strays =
        Strays.find(
            new Strays.Times(
                recipe.time(),
                timeline().localClock(),
                range,
                grid.length(),
                () -> stamps(readings),
                table::describe),
            TimeUse.GRID,
            session.progress()::warn);
    FilterFunction<Row> kept = row -> !strays.holds(Reading.of(row).id(), Reading.of(row).time());
    return strays.equals(Strays.NONE) ? readings : readings.filter(kept);
  }

  private Partitioned<Stamp> stamps(Dataset<Row> readings) {
    return session
        .sparkEngine()
        .wrap(readings.select("id", "time", "position").distinct().javaRDD())
        .map(row -> new Stamp(row.getString(0), row.getDouble(1), row.getLong(2)));
  }

  private static double @Nullable [] nextTimes(Iterator<Row> rows) {
    return rows.hasNext()
        ? DoubleStream.generate(() -> rows.hasNext() ? rows.next().getDouble(0) : Double.NaN)
            .limit(RowBlock.ROWS)
            .takeWhile(time -> !Double.isNaN(time))
            .toArray()
        : null;
  }

  private Prepared write(
      Dataset<Row> all, List<String> values, Grid grid, TimeWriter times, String output) {
    Dataset<Row> readings = withoutStrays(all, grid);
    LongFunction<String> show = slot -> times.show(grid, slot);
    List<Channel> channels = channels(readings, values);
    long read =
        channels.stream().mapToLong(one -> one.values() + one.blank() + one.leftOut()).sum();
    long inputRows = read / values.size();
    int sorters = tasks((double) read);
    Spans spans = Spans.of(keep(Spans.find(readings).repartition(sorters)));
    spans.checkLimits(inputRows, channels.size(), recipe, show);
    Pivot pivot = Pivot.of(table, recipe, channels, grid, times, Output.isText(output));

    Dataset<Row> cells =
        keep(
            new Resampling(channels, recipe)
                .cells(readings, spans, sorters, timeline().isNewestFirst()));
    List<Changes> changes = changes(channels, cells, pivot, (long) spans.rows());
    int tasks = tasks(spans.rows() * pivot.columns().size());
    JavaRDD<List<Object[]>> blocks = pivot.rows(spans.slots(tasks), cells, tasks);
    long rows = Output.write(session, output, pivot.columns(), session.sparkEngine().wrap(blocks));
    warnOfBlanks(changes, rows);
    long strays = readings.equals(all) ? 0 : all.count() / values.size() - inputRows;
    return new Prepared(
        inputRows + strays,
        strays,
        rows,
        spans.ids(),
        show.apply(spans.first()),
        show.apply(spans.last()),
        changes);
  }

  private List<String> valueColumns() {
    List<String> keys =
        Stream.concat(recipe.keys().stream(), Stream.of(recipe.time()))
            .flatMap(key -> table.parts(key).stream())
            .toList();
    List<String> others =
        table.schema().stream()
            .map(Column::name)
            .filter(name -> !keys.contains(name))
            .filter(name -> !name.equals(recipe.value()))
            .toList();
    if (recipe.value() == null) {
      if (others.isEmpty()) {
        throw HankeliteException.badData(
            "The input has no column of values besides %s. Check the file, and --id.",
            Names.quote(recipe.time()));
      }
      return others;
    }
    if (!others.isEmpty()) {
      session
          .progress()
          .warn("Only --value is pivoted, so the output leaves out " + listed(others) + ".");
    }
    return List.of(recipe.value());
  }

  private void warnOfLaterColumns() {
    Map<String, String> later = table.laterColumns();
    if (!later.isEmpty()) {
      session
          .progress()
          .warn(
              "The output leaves out %s, which the start of the input lacks and later rows have, starting in %s.%s"
                  .formatted(
                      listed(List.copyOf(later.keySet())),
                      later.values().iterator().next(),
                      recipe.value() == null
                          ? " To keep them, prepare the rows that have them by themselves."
                          : ""));
    }
  }

  private Grid grid() {
    Clock clock = timeline().localClock();
    Grid grid = Grid.of(recipe.width(), clock, table.reading().timeUnit());
    if (!clock.dated() && recipe.width().hasUnit()) {
      Bounds.requireSeconds(table, recipe.time(), "--interval " + recipe.width().text());
    }
    if (!clock.dated() && clock.zone() != null) {
      session
          .progress()
          .warn(
              "--zone has no effect on the plain numbers in "
                  + Names.quote(recipe.time())
                  + ". If they count from 1970, pass --time-unit.");
    }
    return grid;
  }

  /** Returns tags in order of name, and the input's columns in their own order. */
  private List<Channel> channels(Dataset<Row> readings, List<String> values) {
    List<Channel> channels = ChannelSurvey.of(readings, table, recipe);
    if (channels.isEmpty()) {
      throw HankeliteException.badData(
          recipe.period().equals(Interval.ALL)
              ? "The input has no rows. Check the files."
              : "The input has no rows between --from and --until. Check those times.");
    }
    if (recipe.tag() != null) {
      Lookalikes.warning("tags", channels.stream().map(Channel::name).toList())
          .ifPresent(session.progress()::warn);
      return channels;
    }
    Map<String, Channel> byName =
        channels.stream().collect(Collectors.toMap(Channel::name, channel -> channel));
    return values.stream().map(name -> requireNonNull(byName.get(name))).toList();
  }

  private static List<Changes> changes(
      List<Channel> channels, Dataset<Row> cells, Pivot pivot, long rows) {
    var sums = new long[channels.size()][4];
    for (Row row :
        cells.groupBy(col("place")).sum("spikes", "merged", "repeats", "filled").collectAsList()) {
      Arrays.setAll(sums[row.getInt(0)], i -> row.getLong(i + 1));
    }
    var changes = new ArrayList<Changes>();
    for (int place = 0; place < sums.length; place++) {
      Channel channel = channels.get(place);
      long spikes = sums[place][0];
      long merged = sums[place][1];
      long measured = channel.values() - spikes - merged;
      long filled = channel.aggregate().startsAtZero() ? rows - measured : sums[place][3];
      changes.add(
          new Changes(
              pivot.name(place),
              channel.numeric(),
              channel.aggregate(),
              channel.values(),
              channel.blank(),
              channel.leftOut(),
              spikes,
              merged,
              /* repeats= */ sums[place][2],
              filled,
              rows - measured - filled));
    }
    return changes;
  }

  private void warnOfBlanks(List<Changes> changes, long rows) {
    List<String> sparse =
        changes.stream().filter(one -> one.empty() > MOSTLY * rows).map(Changes::name).toList();
    if (!sparse.isEmpty()) {
      session
          .progress()
          .warn(
              "Most intervals are empty in "
                  + listed(sparse)
                  + ". Choose a longer --interval, or if values are logged only when they change,"
                  + " hold them with --fill.");
    }
  }

  private static String listed(List<String> names) {
    return names.stream().limit(NAMES_SHOWN).map(Names::quote).collect(Collectors.joining(", "))
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }

  private int tasks(double cells) {
    int cores = session.sparkEngine().cores();
    return (int) Math.min(MOST_TASKS, Math.max(cores, Math.ceil(cells / CELLS_IN_A_TASK)));
  }

  private Dataset<Row> keep(Dataset<Row> frame) {
    // The latest goes first, since freeing a frame makes Spark plan again those that use it.
    kept.add(0, frame.persist(StorageLevel.DISK_ONLY()));
    return frame;
  }
}
