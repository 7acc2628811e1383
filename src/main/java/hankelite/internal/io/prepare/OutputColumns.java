package hankelite.internal.io.prepare;

import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names and types of the output's columns. */
final class OutputColumns {
  private OutputColumns() {}

  /** Returns the columns of a time, given a cell of each. */
  static List<Column> ofTime(List<String> names, List<Object> types) {
    return IntStream.range(0, names.size())
        .mapToObj(c -> timeColumn(names.get(c), types.get(c)))
        .toList();
  }

  private static Column timeColumn(String name, Object type) {
    if (type instanceof Number) {
      return type instanceof Long ? Column.whole(name) : Column.number(name);
    }
    return type instanceof String
        ? Column.text(name)
        : Column.timestamp(name, type instanceof Instant);
  }

  /**
   * Returns the columns of the channels that follow some keys, and warns of a name that is taken.
   */
  static List<Column> ofChannels(
      Collection<ValueColumn> channels, List<Column> keys, boolean asText, Progress progress) {
    // Spark reads no Parquet file with two names that differ only in letter case.
    UnaryOperator<String> key = name -> asText ? name : name.toLowerCase(Locale.ROOT);
    Set<String> taken = keys.stream().map(Column::name).map(key).collect(Collectors.toSet());
    Set<String> reserved =
        channels.stream().map(ValueColumn::name).map(key).collect(Collectors.toSet());
    var columns = new ArrayList<Column>();
    for (ValueColumn channel : channels) {
      String name = channel.name();
      if (!taken.add(key.apply(name))) {
        int copy = 2;
        do {
          name = channel.name() + "_" + copy++;
        } while (reserved.contains(key.apply(name)) || !taken.add(key.apply(name)));
        progress.warn(
            "%s is written as %s, since another column has its name%s."
                .formatted(
                    Names.quote(channel.name()),
                    Names.quote(name),
                    asText ? "" : ", letter case aside"));
      }
      columns.add(
          channel.aggregate() == Aggregate.COUNT
              ? Column.whole(name)
              : channel.numeric() ? Column.number(name) : Column.text(name));
    }
    return columns;
  }
}
