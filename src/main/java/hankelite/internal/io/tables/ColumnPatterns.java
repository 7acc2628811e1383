package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expands names such as {@code temp*} into the columns that they match. */
public final class ColumnPatterns {
  private ColumnPatterns() {}

  /** Returns the names that are no patterns, by which a header can be found. */
  public static List<String> exact(List<String> names) {
    return names.stream().filter(name -> !isPattern(name)).toList();
  }

  private static boolean isPattern(String name) {
    return name.contains("*") || name.contains("?");
  }

  /**
   * Returns the table's own spelling of each name, with a pattern's matches in the table's order. A
   * column that is named like a pattern is only itself, and a pattern passes over {@code taken}.
   */
  public static List<String> expand(Table table, List<String> names, Collection<String> taken) {
    var used = new HashSet<String>();
    Stream.concat(Names.parts(table.columns(), List.copyOf(taken)).stream(), names.stream())
        .filter(table::has)
        .map(table::resolve)
        .forEach(used::add);
    var columns = new ArrayList<String>();
    for (String name : names) {
      List<String> matches =
          table.has(name) || !isPattern(name)
              ? List.of(table.resolve(name))
              : table.columns().stream()
                  .filter(column -> Names.matches(column, name) && used.add(column))
                  .toList();
      if (matches.isEmpty()) {
        throw HankeliteException.badData(
            "%s matches no column that has no other role. The columns are %s.",
            Names.quote(name),
            table.columns().stream().limit(20).map(Names::quote).collect(Collectors.joining(", ")));
      }
      columns.addAll(matches);
    }
    return columns;
  }
}
