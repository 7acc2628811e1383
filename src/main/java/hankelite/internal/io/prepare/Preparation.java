package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.SideResults;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.prepare.Prepared.Changes;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.Output;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.quality.SimilarLabels;
import hankelite.internal.rows.Records;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Session;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Grid;
import hankelite.internal.time.TimeUse;
import hankelite.internal.time.TimeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a raw export, and writes one row for each id and interval. */
public final class Preparation {
  private static final int CELLS_IN_A_BLOCK = 1 << 16;
  private static final int NAMES_SHOWN = 10;

  /** Past this share of blank cells, the interval or the times are probably not as meant. */
  private static final double MOSTLY = 0.5;

  private final Session session;
  private final Progress progress;
  private final Table table;
  private final PrepareOptions recipe;

  /** Takes a recipe whose columns are spelled as the table does. */
  public Preparation(Session session, Table table, PrepareOptions recipe) {
    this.session = session;
    this.progress = session.progress();
    this.table = table;
    this.recipe = recipe;
  }

  public Prepared write(String output) {
    List<String> values = valueColumns();
    warnOfLaterColumns();
    Grid grid = grid();
    TimeWriter times = timeline().writer(grid, Output.isText(output));
    var input = new ReadingInput(recipe, values, grid);
    Records all = input.read(table, recipe);
    try (Records records =
        all.without(all.strays(TimeUse.GRID, grid.length(), table::describe, progress::warn))) {
      List<ValueColumn> channels = channels(records, input, values);
      Spans spans = Spans.of(records, grid);
      spans.checkLimits(records.count(), channels.size(), recipe, slot -> times.show(grid, slot));
      var ids = IdCells.ofTexts(recipe.id() == null ? List.of() : table.parts(recipe.id()));
      var resampler = new Resampler(input, channels, recipe.fill(), grid, ids, times);
      List<Changes> changes =
          write(output, resampler, resample(records, resampler), (long) spans.rows());
      warnOfBlanks(changes, (long) spans.rows());
      return new Prepared(
          all.count(),
          all.count() - records.count(),
          (long) spans.rows(),
          spans.ids(),
          times.show(grid, spans.first()),
          times.show(grid, spans.last()),
          changes);
    }
  }

  private Partitioned<Resampler.Row> resample(Records records, Resampler resampler) {
    return recipe.dropSpikes()
        ? records.eachId(resampler::spikes, resampler::resample)
        : records.eachId(rows -> resampler.resample(rows, Map.of()));
  }

  /** Writes the rows, and returns what was done to each channel. */
  private List<Changes> write(
      String output, Resampler resampler, Partitioned<Resampler.Row> rows, long count) {
    List<ValueColumn> channels = resampler.channels();
    var columns = new ArrayList<>(resampler.ids().columns());
    columns.addAll(OutputColumns.ofTime(table.parts(recipe.time()), resampler.times().types()));
    List<Column> named =
        OutputColumns.ofChannels(channels, columns, Output.isText(output), progress);
    columns.addAll(named);
    SideResults<ChannelTally[]> tallies = rows.engine().sideResults();
    Output.write(session, output, columns, inBlocks(rows, channels.size(), tallies));
    ChannelTally[] totals = ChannelTally.zeros(channels.size());
    tallies.results().forEach(part -> ChannelTally.addTo(totals, List.of(part)));
    return IntStream.range(0, totals.length)
        .mapToObj(c -> totals[c].changes(named.get(c).name(), channels.get(c), count))
        .toList();
  }

  /** Packs rows into blocks, and hands back the tallies of each partition once it has ended. */
  private static Partitioned<List<Object[]>> inBlocks(
      Partitioned<Resampler.Row> rows, int channels, SideResults<ChannelTally[]> tallies) {
    return rows.transform(
        (partition, own) -> {
          ChannelTally[] sums = ChannelTally.zeros(channels);
          return Iterators.from(
              () -> {
                var block = new ArrayList<Object[]>();
                for (int cells = 0; cells < CELLS_IN_A_BLOCK && own.hasNext(); ) {
                  Resampler.Row row = own.next();
                  block.add(row.cells());
                  cells += row.cells().length;
                  ChannelTally.addTo(sums, row.tallies());
                }
                if (block.isEmpty()) {
                  tallies.put(partition, sums);
                  return null;
                }
                return block;
              });
        });
  }

  private Timeline timeline() {
    return table.timeline(recipe.id(), recipe.time());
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
      progress.warn("Only --value is pivoted, so the output leaves out " + listed(others) + ".");
    }
    return List.of(recipe.value());
  }

  private void warnOfLaterColumns() {
    Map<String, String> later = table.laterColumns();
    if (!later.isEmpty()) {
      progress.warn(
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
      progress.warn(
          "--zone has no effect on the plain numbers in "
              + Names.quote(recipe.time())
              + ". If they count from 1970, pass --time-unit.");
    }
    return grid;
  }

  /** Returns tags in order of name, and the input's columns in their own order. */
  private List<ValueColumn> channels(Records records, ReadingInput input, List<String> values) {
    if (records.count() == 0) {
      throw HankeliteException.badData(
          recipe.period().equals(Interval.ALL)
              ? "The input has no rows. Check the files."
              : "The input has no rows between --from and --until. Check those times.");
    }
    List<ValueColumn> channels = ChannelSurvey.of(records.rows(), input, table, recipe);
    if (recipe.tag() != null) {
      SimilarLabels.warning("tags", channels.stream().map(ValueColumn::name).toList())
          .ifPresent(progress::warn);
      return channels;
    }
    Map<String, ValueColumn> byName =
        channels.stream().collect(Collectors.toMap(ValueColumn::name, channel -> channel));
    return values.stream().map(name -> requireNonNull(byName.get(name))).toList();
  }

  private void warnOfBlanks(List<Changes> changes, long rows) {
    List<String> sparse =
        changes.stream().filter(one -> one.empty() > MOSTLY * rows).map(Changes::name).toList();
    if (!sparse.isEmpty()) {
      progress.warn(
          "Most intervals are empty in "
              + listed(sparse)
              + ". Choose a longer --interval, or if values are logged only when they change,"
              + " hold them with --fill.");
    }
  }

  private static String listed(List<String> names) {
    return Names.firstOf(names.stream().map(Names::quote).toList(), NAMES_SHOWN);
  }
}
