package hankelite.testing;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.NextSymbols;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Scores a model on a problem of the SPiCe competition, by its measure NDCG@5. */
public final class Spice {
  private static final int RANKS = 5;
  private static final double NEGLIGIBLE = 0.01;
  private static final String END = "-1";

  private final Alphabet alphabet;
  private final NextSymbols nextSymbols;
  private final double[] frequencies;
  private final List<int[]> prefixes;
  private final List<List<String>> targets;

  /** Reads the private prefixes and targets that lie beside a problem's training file. */
  public Spice(FittedAutomaton model, Path train) throws IOException {
    alphabet = model.alphabet();
    nextSymbols = model.nextSymbols();
    frequencies = new double[alphabet.size() + 1];
    for (double[] trigram : model.trigram().counts()) {
      frequencies[(int) trigram[2]] += trigram[3];
    }
    prefixes =
        lines(train, "prefix.private").stream()
            .skip(1)
            .map(words -> alphabet.encode(words.subList(1, words.size())))
            .toList();
    targets = lines(train, "target.private");
  }

  private static List<List<String>> lines(Path train, String part) throws IOException {
    Path file = train.resolveSibling(train.getFileName().toString().replace("train", part));
    return Files.readAllLines(file).stream().map(line -> Automata.words(line.strip())).toList();
  }

  /** Returns the competition's score. */
  public double score() {
    return mean(prefix -> next(prefix, false));
  }

  public double trigramScore() {
    return mean(prefix -> next(prefix, true));
  }

  /** Returns the score of ranking the steps by their frequency, whatever the prefix. */
  public double frequencyScore() {
    return mean(prefix -> frequencies);
  }

  /**
   * Returns the score without the targets: each prefix's last symbol is predicted from the rest, as
   * the competition scored real data.
   */
  public double lastSymbolScore() {
    return prefixes.stream()
        .filter(prefix -> prefix.length > 0)
        .mapToDouble(
            prefix ->
                gain(
                    next(Arrays.copyOf(prefix, prefix.length - 1), false),
                    List.of("1", name(prefix[prefix.length - 1]), "1")))
        .average()
        .orElseThrow();
  }

  /** Returns the score of ranking the step after the next, which is what problem 14 asks for. */
  public double twoAheadScore() {
    return mean(
        prefix -> {
          double[] first = next(prefix, false);
          var second = new double[first.length];
          second[alphabet.size()] = first[alphabet.size()];
          int[] longer = Arrays.copyOf(prefix, prefix.length + 1);
          for (int symbol = 0; symbol < alphabet.size(); symbol++) {
            if (first[symbol] > NEGLIGIBLE) {
              longer[prefix.length] = symbol;
              Vectors.addTo(second, first[symbol], next(longer, false));
            }
          }
          return second;
        });
  }

  private String name(int step) {
    return step < alphabet.size() ? alphabet.names().get(step) : step == alphabet.size() ? END : "";
  }

  private double[] next(int[] prefix, boolean trigram) {
    var next = new double[alphabet.size() + 1];
    nextSymbols.run(
        prefix,
        (t, outcome, model, baseline) ->
            System.arraycopy(trigram ? baseline : model, 0, next, 0, next.length));
    return next;
  }

  private double mean(Function<int[], double[]> prediction) {
    return IntStream.range(0, targets.size())
        .mapToDouble(i -> gain(prediction.apply(prefixes.get(i)), targets.get(i)))
        .average()
        .orElseThrow();
  }

  /** A target is a divisor, and then each symbol with its probability. */
  private double gain(double[] predicted, List<String> target) {
    var truth = new HashMap<String, Double>();
    for (int i = 1; i < target.size(); i += 2) {
      truth.put(target.get(i), Double.valueOf(target.get(i + 1)));
    }
    List<String> ranked =
        IntStream.range(0, predicted.length)
            .boxed()
            .sorted(Comparator.comparingDouble(y -> -predicted[y]))
            .map(this::name)
            .toList();
    double gain = 0;
    for (int k = 0; k < RANKS; k++) {
      gain += truth.getOrDefault(ranked.get(k), 0.0) * Math.log(2) / Math.log(k + 2);
    }
    return gain / Double.parseDouble(target.get(0));
  }
}
