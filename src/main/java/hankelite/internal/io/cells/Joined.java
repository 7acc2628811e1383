package hankelite.internal.io.cells;

import hankelite.internal.schema.Ids;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What to read for a list of names, some of which stand for several columns, as {@code store,item}
 * does. A name's first column keeps its place, and any further ones follow all the others.
 */
public final class Joined implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> columns = new ArrayList<>();
  private final int[][] places;
  private final List<String> names;

  /** Takes the columns that each name stands for. */
  private Joined(List<String> names, List<List<String>> parts) {
    this.names = List.copyOf(names);
    parts.forEach(own -> columns.add(own.get(0)));
    places = new int[parts.size()][];
    for (int c = 0; c < places.length; c++) {
      List<String> own = parts.get(c);
      places[c] =
          IntStream.concat(
                  IntStream.of(c), IntStream.range(columns.size(), columns.size() + own.size() - 1))
              .toArray();
      columns.addAll(own.subList(1, own.size()));
    }
  }

  /** Binds names to the columns that there are. */
  public static Joined of(List<String> available, List<String> names) {
    return new Joined(names, names.stream().map(name -> Names.parts(available, name)).toList());
  }

  /** Returns the single columns to read. */
  public List<String> columns() {
    return columns;
  }

  /** Returns where a name's columns stand among those that are read. */
  public int[] places(int name) {
    return places[name];
  }

  boolean isSeveral(int name) {
    return name < places.length && places[name].length > 1;
  }

  /** Returns the one label of a name's several. */
  String label(int name, List<String> labels) {
    return Names.isSum(names.get(name)) ? Names.sum(labels) : Ids.join(labels);
  }
}
