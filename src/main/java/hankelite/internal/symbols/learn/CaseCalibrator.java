package hankelite.internal.symbols.learn;

import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.symbols.alarm.CaseFeatures;
import hankelite.internal.symbols.alarm.CaseSummary;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.internal.symbols.alarm.UsualCounts;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.NextSymbols;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.StringCounts.Count;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Learns what normal cases look like to a model that has not seen them. The held-out tenth alone is
 * too few for a rare alarm, so each fifth of the cases is scored by the model as refitted to the
 * rest. It reads only counted strings, so statistics give the same result as their data.
 */
public final class CaseCalibrator {
  /** Fewer cases say nothing of what is rare. */
  public static final int LEAST_CASES = 10;

  private static final int FIFTHS = 5;

  /** No further fifth is scored after so many cases. */
  private static final int ENOUGH_CASES = 5_000;

  /** The most prefixes of one string that stand for its copies in one band of lengths. */
  private static final int PREFIXES = 4;

  private static final int PARTS = 8;

  private final Alphabet alphabet;
  private final Supplier<NextSymbols> forecasters;
  private final UsualCounts usual;

  private record Measured(CaseFeatures features, long copies) {}

  private CaseCalibrator(Alphabet alphabet, Supplier<NextSymbols> forecasters, UsualCounts usual) {
    this.alphabet = alphabet;
    this.forecasters = forecasters;
    this.usual = usual;
  }

  /** Calibrates a model on cases that it was not fitted on, or on a sample if they are many. */
  public static Optional<NormalCases> of(
      FittedAutomaton model, Partitioned<StringCounts> normal, String source) {
    try (var data = new TrainingData(normal, source, TrainingData.SAMPLE_STEPS, 1)) {
      return of(data.wholeSample(), model.alphabet(), rest -> model::nextSymbols);
    }
  }

  /** Calibrates on some cases, given a way to fit the model to most of them. */
  static Optional<NormalCases> of(
      StringCounts cases, Alphabet alphabet, Function<Corpus, Supplier<NextSymbols>> refit) {
    if (Math.max(cases.sequences(), cases.strings().size()) < LEAST_CASES) {
      return Optional.empty();
    }
    var normal = new NormalCases.Builder();
    for (int fifth = 0; fifth < FIFTHS && normal.cases() < ENOUGH_CASES; fifth++) {
      StringCounts sides = cases.holdingOut(fifth, FIFTHS);
      Corpus rest = sides.corpus(alphabet, Count::training);
      Corpus held = sides.corpus(alphabet, Count::heldOut);
      if (rest.strings().size() > 0 && held.strings().size() > 0) {
        var calibration =
            new CaseCalibrator(alphabet, refit.apply(rest), usualCounts(rest, alphabet));
        int salt = fifth;
        Parallel.map(held.split(PARTS), part -> calibration.measure(part, salt)).stream()
            .flatMap(List::stream)
            .forEach(measured -> normal.add(measured.features, measured.copies));
      }
    }
    return normal.build(usualCounts(cases.corpus(alphabet, Count::total), alphabet));
  }

  private static UsualCounts usualCounts(Corpus cases, Alphabet alphabet) {
    var counts = new UsualCounts.Builder(alphabet.size());
    cases.forEach(counts::add);
    return counts.build();
  }

  /** Measures each case at its end, and on the way. */
  private List<Measured> measure(Corpus cases, int salt) {
    var found = new ArrayList<Measured>();
    NextSymbols nextSymbols = forecasters.get();
    var summary = new CaseSummary(alphabet.names());
    cases.forEach(
        (string, weight) -> {
          long copies = (long) Math.ceil(weight);
          long[] prefixes = prefixes(string, copies, salt);
          summary.reset();
          nextSymbols.run(
              string,
              (t, outcome, model, trigram) -> {
                if (prefixes[t] > 0) {
                  found.add(new Measured(summary.whileOpen(usual), prefixes[t]));
                }
                if (t < string.length) {
                  summary.add("", outcome, model[outcome]);
                } else {
                  found.add(new Measured(summary.atEnd(usual, model[outcome]), copies));
                }
              });
        });
    return found;
  }

  /**
   * Returns how many copies of a string are cut at each length. Each is cut once in each band that
   * it reaches, since the prefixes of one case are too alike to count as more.
   */
  private static long[] prefixes(int[] string, long copies, int salt) {
    var cuts = new long[string.length + 1];
    long hash = Hashing.combine(Arrays.hashCode(string), salt);
    int picks = (int) Math.min(PREFIXES, copies);
    for (int first = 1, last; first <= string.length; first = last + 1) {
      last = (int) Math.min(string.length, 1L << NormalCases.band(first));
      double offset = Hashing.fraction(Hashing.combine(hash, first));
      for (int i = 0; i < picks; i++) {
        int along = (int) ((i + offset) / picks * (last - first + 1));
        cuts[Math.min(last, first + along)] += (copies + i) / picks;
      }
    }
    return cuts;
  }
}
