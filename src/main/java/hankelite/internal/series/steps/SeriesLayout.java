package hankelite.internal.series.steps;

import hankelite.internal.linalg.KroneckerRows;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Formulas;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The features of one row: those of the inputs, the phases, those of the past columns, and those of
 * the outputs. A number gives its powers, and a category an indicator for each level but the first.
 */
public final class SeriesLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /** One column's features, from {@code start} up to {@code end}. */
  public record Group(String column, int start, int end, boolean polynomial)
      implements Serializable {}

  private final SeriesColumns columns;
  private final List<List<String>> levels;
  private final List<Group> groups = new ArrayList<>();
  private final int current;

  /** Lays out columns, given the sorted levels of each of their categories. */
  public SeriesLayout(SeriesColumns columns, List<List<String>> levels) {
    this.columns = columns;
    this.levels = List.copyOf(levels);
    columns.inputs().forEach(this::append);
    current = size() + 2 * columns.cycles().size();
    groups.add(new Group("the phase", size(), current, false));
    columns.past().forEach(this::append);
    columns.outputs().forEach(this::append);
  }

  /** Returns the layout with the levels that some rows have. */
  public static SeriesLayout of(Records records) {
    return new SeriesLayout(records.columns(), records.levels());
  }

  private void append(String column) {
    int category = columns.categories().indexOf(column);
    int width =
        category < 0
            ? columns.powers().getOrDefault(column, 1)
            : Math.max(0, levels.get(category).size() - 1);
    groups.add(new Group(column, size(), size() + width, category < 0));
  }

  public SeriesColumns columns() {
    return columns;
  }

  public List<List<String>> levels() {
    return levels;
  }

  public List<Group> groups() {
    return groups;
  }

  /** Returns the number of features, which is d − 1. */
  public int size() {
    return groups.isEmpty() ? 0 : groups.get(groups.size() - 1).end;
  }

  /** Returns how many leading features are read at the time predicted; the rest lag the horizon. */
  public int current() {
    return current;
  }

  public int outputSize() {
    return columns.outputs().size();
  }

  /** Returns the first feature of a numeric column, which is the column itself. */
  public int firstFeature(String column) {
    return groups.stream()
        .filter(group -> group.polynomial && group.column.equals(column))
        .findFirst()
        .orElseThrow()
        .start;
  }

  /** Returns the column that a feature comes from. */
  public String columnOf(int feature) {
    return groups.stream().filter(group -> feature < group.end).findFirst().orElseThrow().column;
  }

  Group output(int output) {
    return groups.get(groups.size() - outputSize() + output);
  }

  /** Returns the feature that is each output itself. */
  public int[] outputFeatures() {
    return IntStream.range(0, outputSize()).map(o -> output(o).start).toArray();
  }

  /** Returns {@code [feature][row]}, NaN where a value is missing or a level is not known. */
  double[][] expand(RowBlock rows) {
    var features = new double[size()][rows.size()];
    List<String> numeric = columns.numeric();
    for (Group group : groups) {
      if (group.polynomial) {
        double[] values = rows.numbers()[numeric.indexOf(group.column)];
        features[group.start] = values;
        for (int k = group.start + 1; k < group.end; k++) {
          KroneckerRows.multiply(features[k - 1], values, features[k], values.length);
        }
      } else if (group.equals(groups.get(columns.inputs().size()))) {
        expandPhases(rows, features, group.start);
      } else {
        expandLevels(rows, features, group);
      }
    }
    return features;
  }

  private void expandPhases(RowBlock rows, double[][] features, int start) {
    int at = start;
    for (SeriesColumns.Cycle cycle : columns.cycles()) {
      double[] angles = Vectors.map(rows.times(), time -> angle(cycle, time));
      features[at++] = Vectors.map(angles, StrictMath::sin);
      features[at++] = Vectors.map(angles, StrictMath::cos);
    }
  }

  double angle(SeriesColumns.Cycle cycle, double time) {
    return 2 * Math.PI * (columns.clock().onTheWall(time) % cycle.seconds) / cycle.seconds;
  }

  /** Returns the place of a level among those of a category, or less than 0 if it is not known. */
  public int level(int category, String name) {
    List<String> known = levels.get(category);
    return Collections.binarySearch(known, Formulas.asKnown(name, known::contains));
  }

  static double indicator(Group group, int feature, int level) {
    return level < 0 ? Double.NaN : feature - group.start + 1 == level ? 1 : 0;
  }

  private void expandLevels(RowBlock rows, double[][] features, Group group) {
    int category = columns.categories().indexOf(group.column);
    for (int row = 0; row < rows.size(); row++) {
      int level = level(category, rows.levels()[category][row]);
      for (int k = group.start; k < group.end; k++) {
        features[k][row] = indicator(group, k, level);
      }
    }
  }

  /** Returns the layout with the levels of both. */
  public SeriesLayout union(SeriesLayout other) {
    return new SeriesLayout(
        columns,
        IntStream.range(0, levels.size())
            .mapToObj(
                c ->
                    Stream.concat(levels.get(c).stream(), other.levels.get(c).stream())
                        .distinct()
                        .sorted()
                        .toList())
            .toList());
  }

  /**
   * Returns how a layout with more levels reads these features: its features are row 0 plus these
   * times the other rows. The indicator of our first level is 1 less the sum of the others.
   */
  public Matrix embeddingIn(SeriesLayout wider) {
    var embedding = new Matrix(1 + size(), wider.size());
    for (int g = 0; g < groups.size(); g++) {
      Group from = groups.get(g);
      int to = wider.groups.get(g).start;
      int category = g == columns.inputs().size() ? -1 : columns.categories().indexOf(from.column);
      if (category < 0) {
        embedding.set(1 + from.start, to, Matrix.identity(from.end - from.start));
        continue;
      }
      for (int level = 0; level < levels.get(category).size(); level++) {
        int place = wider.levels.get(category).indexOf(levels.get(category).get(level));
        if (place > 0 && level > 0) {
          embedding.set(from.start + level, to + place - 1, 1);
        } else if (place > 0) {
          embedding.set(0, to + place - 1, 1);
          IntStream.range(from.start, from.end)
              .forEach(k -> embedding.set(1 + k, to + place - 1, -1));
        }
      }
    }
    return embedding;
  }
}
