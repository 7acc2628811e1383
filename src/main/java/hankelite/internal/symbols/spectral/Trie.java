package hankelite.internal.symbols.spectral;

import hankelite.internal.symbols.model.Tally;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** A numbered set of substrings that holds every beginning of each. Node 0 is the empty string. */
final class Trie implements Serializable {
  private static final long serialVersionUID = 1;

  static final int ABSENT = -1;

  private final BasisRule reading;
  private final int marker;
  private final int[][] paths;
  private final int[] parents;
  private final Tally children = new Tally();

  /** Makes the trie of paths, in reading order, each of which comes after its beginnings. */
  Trie(BasisRule reading, int symbols, List<int[]> paths) {
    this.reading = reading;
    this.marker = symbols;
    this.paths = paths.toArray(int[][]::new);
    parents = new int[paths.size()];
    parents[0] = ABSENT;
    for (int node = 1; node < parents.length; node++) {
      int[] path = paths.get(node);
      for (int depth = 0; depth < path.length - 1; depth++) {
        parents[node] = child(parents[node], path[depth]);
      }
      children.add(edge(parents[node], path[path.length - 1]), node);
    }
  }

  int size() {
    return parents.length;
  }

  int parent(int node) {
    return parents[node];
  }

  /** Returns the trie of the first {@code count} nodes. */
  Trie first(int count) {
    return new Trie(reading, marker, Arrays.asList(paths).subList(0, Math.min(count, size())));
  }

  /** Returns, for each position of a string, the longest member that is read from there. */
  int[] longest(int[] string) {
    var nodes = new int[string.length + 1];
    Arrays.setAll(nodes, t -> longest(string, t));
    return nodes;
  }

  /** Returns, for each position, the member that runs from the reading's anchor to it, if any. */
  int[] exact(int[] string) {
    var nodes = new int[string.length + 1];
    Arrays.fill(nodes, ABSENT);
    int anchor = reading.firstPosition(string);
    for (int node = longest(string, anchor); node != ABSENT; node = parents[node]) {
      nodes[Math.abs(anchor - paths[node].length)] = node;
    }
    return nodes;
  }

  /** Counts, by edge, the substrings of a length that extend a member, which none yet has. */
  void countExtensions(int[] string, double weight, int length, Tally into) {
    for (int t = reading.firstPosition(string); t <= reading.lastPosition(string); t++) {
      int symbol = reading.symbol(string, t, length - 1, marker);
      if (symbol != BasisRule.NOTHING) {
        int node = longest(string, t);
        if (paths[node].length == length - 1) {
          into.add(edge(node, symbol), weight);
        }
      }
    }
  }

  /** Returns the substring that an edge leads to. */
  int[] path(long edge) {
    int[] parent = paths[(int) (edge / (marker + 1))];
    int[] path = Arrays.copyOf(parent, parent.length + 1);
    path[parent.length] = (int) (edge % (marker + 1));
    return path;
  }

  private int longest(int[] string, int t) {
    int node = 0;
    for (int depth = 0; ; depth++) {
      int symbol = reading.symbol(string, t, depth, marker);
      int next = symbol == BasisRule.NOTHING ? 0 : child(node, symbol);
      if (next == 0) {
        return node;
      }
      node = next;
    }
  }

  /** Returns 0 where there is no such child. */
  private int child(int node, int symbol) {
    return (int) children.get(edge(node, symbol));
  }

  private long edge(int node, int symbol) {
    return (long) node * (marker + 1) + symbol;
  }
}
