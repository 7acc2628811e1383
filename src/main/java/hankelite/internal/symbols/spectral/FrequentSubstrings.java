package hankelite.internal.symbols.spectral;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.exec.Shuffles;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Tally;
import hankelite.internal.symbols.model.TallyFold;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;

/**
 * Finds the k most frequent substrings, one length a pass. None is more frequent than its
 * beginning, so only the leaders need extending. Candidates are summed where a shuffle sends them,
 * and only each target's best k reach the driver.
 */
final class FrequentSubstrings {
  private static final int BYTES_PER_CANDIDATE = 100;

  private FrequentSubstrings() {}

  /** Returns them most frequent first, with ties broken by length and then by symbol. */
  static Trie select(Partitioned<Corpus> data, int symbols, BasisRule reading, int k) {
    var leaders = new ArrayList<>(List.of(new Candidate(new int[0], Double.POSITIVE_INFINITY)));
    var trie = new Trie(reading, symbols, List.of(new int[0]));
    for (int length = 1; length <= reading.maxLength(); length++) {
      extensions(data, trie, symbols, length, k)
          .gather(
              "choosing the basis",
              candidates -> {
                leaders.addAll(candidates);
                keepBest(leaders, k);
              });
      List<int[]> paths = leaders.stream().map(candidate -> candidate.path).toList();
      trie = new Trie(reading, symbols, paths);
      if (paths.stream().mapToInt(path -> path.length).max().orElseThrow() < length) {
        break;
      }
    }
    return trie;
  }

  private static Partitioned<List<Candidate>> extensions(
      Partitioned<Corpus> data, Trie trie, int symbols, int length, int k) {
    var count =
        new TallyFold(
            (string, weight, into) -> trie.countExtensions(string, weight, length, into), 0);
    double mostBytes = (double) BYTES_PER_CANDIDATE * trie.size() * (symbols + 1);
    int targets = Math.min(data.partitions(), Shuffles.targets(data.partitions(), mostBytes));
    return data.<Tally>shuffle(targets, (partition, blocks) -> deal(count.over(blocks), targets))
        .transform(
            (partition, parts) -> {
              var total = new Tally();
              parts.forEachRemaining(total::addAll);
              var candidates = new ArrayList<Candidate>();
              total.forEach((edge, sum) -> candidates.add(new Candidate(trie.path(edge), sum)));
              keepBest(candidates, k);
              return Iterators.of(candidates);
            });
  }

  private static Iterator<Routed<Tally>> deal(Tally counts, int targets) {
    var parts = new TreeMap<Integer, Tally>();
    counts.forEach(
        (edge, sum) ->
            parts.computeIfAbsent((int) (edge % targets), target -> new Tally()).add(edge, sum));
    return Iterators.map(
        parts.entrySet().iterator(), part -> new Routed<>(part.getKey(), part.getValue()));
  }

  private static void keepBest(List<Candidate> candidates, int k) {
    candidates.sort(Candidate::rank);
    candidates.subList(Math.min(k, candidates.size()), candidates.size()).clear();
  }

  private static final class Candidate implements Serializable {
    private static final long serialVersionUID = 1;

    private final int[] path;

    /** In single precision, so that rounding in a sum cannot lift a string above its beginning. */
    private final float count;

    Candidate(int[] path, double count) {
      this.path = path;
      this.count = (float) count;
    }

    static int rank(Candidate a, Candidate b) {
      int order = Float.compare(b.count, a.count);
      order = order != 0 ? order : Integer.compare(a.path.length, b.path.length);
      return order != 0 ? order : Arrays.compare(a.path, b.path);
    }
  }
}
