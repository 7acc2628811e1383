package hankelite.internal.symbols.spectral;

import hankelite.FitOptions.Statistic;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Tally;
import java.io.Serializable;
import java.util.List;

/**
 * The rows and columns of a Hankel block, and the cells in which each position of a string falls.
 *
 * <ul>
 *   <li>String: the row is the whole prefix and the column the whole suffix.
 *   <li>Prefix: the row is the whole prefix, and every beginning of the suffix is a column.
 *   <li>Substring: they are the longest members that end the past and start the future.
 * </ul>
 */
public final class HankelBasis implements Serializable {
  private static final long serialVersionUID = 1;

  private final Statistic statistic;
  private final int symbols;
  private final Trie rows;
  private final Trie columns;

  private HankelBasis(Statistic statistic, int symbols, Trie rows, Trie columns) {
    this.statistic = statistic;
    this.symbols = symbols;
    this.rows = rows;
    this.columns = columns;
  }

  /** Returns the basis of the {@code size} most frequent rows and columns. */
  public static HankelBasis select(
      Partitioned<Corpus> data, int symbols, Statistic statistic, int size) {
    List<BasisRule> readings =
        switch (statistic) {
          case STRING -> List.of(BasisRule.PREFIX, BasisRule.SUFFIX);
          case PREFIX -> List.of(BasisRule.PREFIX, BasisRule.SUBSTRING);
          case SUBSTRING -> List.of(BasisRule.PAST, BasisRule.FUTURE);
        };
    List<Trie> tries =
        Parallel.map(readings, reading -> FrequentSubstrings.select(data, symbols, reading, size));
    return new HankelBasis(statistic, symbols, tries.get(0), tries.get(1));
  }

  /** Returns the basis that {@link #select} would give for a smaller size. */
  public HankelBasis first(int size) {
    return new HankelBasis(statistic, symbols, rows.first(size), columns.first(size));
  }

  public int size() {
    return Math.max(rows(), columns());
  }

  Statistic statistic() {
    return statistic;
  }

  public int symbols() {
    return symbols;
  }

  int rows() {
    return rows.size();
  }

  public int columns() {
    return columns.size();
  }

  /** Returns the column that is read one symbol before another. Column 0 is the empty string. */
  public int shorterColumn(int column) {
    return columns.parent(column);
  }

  /** Returns each position's row, or {@link Trie#ABSENT}. */
  int[] rowsOf(int[] string) {
    return statistic == Statistic.SUBSTRING ? rows.longest(string) : rows.exact(string);
  }

  /** Returns each position's longest column, or {@link Trie#ABSENT}. */
  public int[] columnsOf(int[] string) {
    return statistic == Statistic.STRING ? columns.exact(string) : columns.longest(string);
  }

  /** Adds a string to H, keyed by {@code row · columns + column}. */
  void count(int[] string, double weight, Tally into) {
    int[] row = rowsOf(string);
    int[] column = columnsOf(string);
    for (int t = 0; t < row.length; t++) {
      for (int f = column[t]; f != Trie.ABSENT && row[t] != Trie.ABSENT; f = alsoCounted(f)) {
        into.add((long) row[t] * columns() + f, weight);
      }
    }
  }

  /** Adds to each column's vector those of the columns that are counted along with it. */
  void accumulate(double[][] byColumn) {
    for (int f = 0; f < byColumn.length; f++) {
      if (alsoCounted(f) != Trie.ABSENT) {
        Vectors.addTo(byColumn[f], 1, byColumn[alsoCounted(f)]);
      }
    }
  }

  private int alsoCounted(int column) {
    return statistic == Statistic.PREFIX ? columns.parent(column) : Trie.ABSENT;
  }
}
