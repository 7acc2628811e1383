package hankelite.internal.rows;

import hankelite.HankeliteException;
import hankelite.Series;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.Ids;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions.Rules;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a caller's in-memory series into the rows that learners and models read. */
public final class SeriesRows {
  private SeriesRows() {}

  /** Returns the roles that the series gives its columns. */
  public static SeriesColumns columnsOf(Series series, int horizon) {
    var columns =
        new SeriesColumns(
            series.outputs(),
            series.inputs(),
            series.past(),
            idName(series),
            series.times().isPresent() ? "time" : null,
            Stream.concat(series.inputs().stream(), series.past().stream())
                .filter(name -> series.levels(name).isPresent())
                .toList(),
            horizon,
            Map.of(),
            List.of());
    columns.requireConsistent();
    return columns;
  }

  /** Returns the named columns of a series, whatever roles it gives them. */
  public static Partitioned<RowBlock> of(
      Series series, SeriesColumns columns, Rules rules, LocalEngine engine) {
    if (!columns.cycles().isEmpty() && series.times().isEmpty()) {
      throw HankeliteException.badData(
          "The model reads the phase of the time. Give the series times.");
    }
    var whole =
        new RowBlock(
            LongStream.range(0, series.rows()).toArray(),
            ids(series, rules),
            series.times().orElse(new double[0]),
            columns.numeric().stream()
                .map(name -> series.numbers(name).orElseThrow(() -> absent("numbers", name)))
                .toArray(double[][]::new),
            columns.categories().stream()
                .map(name -> series.levels(name).orElseThrow(() -> absent("levels", name)))
                .map(levels -> Labels.ofStrings(levels, rules))
                .toArray(String[][]::new),
            Cells.NONE);
    List<RowBlock> blocks = whole.blocks().toList();
    return engine.split(blocks, Math.min(8, blocks.size()));
  }

  private static String[] ids(Series series, Rules rules) {
    List<String[]> columns =
        series.idColumns().stream().map(ids -> Labels.ofStrings(ids, rules)).toList();
    return IntStream.range(0, columns.isEmpty() ? 0 : series.rows())
        .mapToObj(row -> Ids.join(columns.stream().map(ids -> ids[row]).toList()))
        .toArray(String[]::new);
  }

  /** Returns a name for a series' id, which has a comma between its columns. */
  public static @Nullable String idName(Series series) {
    int count = series.idColumns().size();
    return count < 2
        ? (count == 0 ? null : "id")
        : IntStream.rangeClosed(1, count).mapToObj(c -> "id" + c).collect(Collectors.joining(","));
  }

  /** Names a row's position. */
  public static String describe(long position) {
    return "Row " + (position + 1);
  }

  private static HankeliteException absent(String content, String name) {
    return HankeliteException.badData(
        "The series has no column of %s named '%s'. Add it.", content, name);
  }
}
