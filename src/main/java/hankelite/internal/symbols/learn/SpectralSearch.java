package hankelite.internal.symbols.learn;

import hankelite.FitOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.Predictor;
import hankelite.internal.symbols.spectral.HankelBasis;
import hankelite.internal.symbols.spectral.SpectralFit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses the basis size and the rank. Held-out loss is not monotone in either, so both are
 * scanned.
 */
final class SpectralSearch {
  private static final List<Integer> BASIS_SIZES = List.of(10_000, 3000, 1000, 300);

  /** Large data could fill every cell of H, so its basis is kept to what the driver can hold. */
  private static final List<Integer> LARGE_DATA_BASIS_SIZES = List.of(2000, 1000, 300);

  private static final int MAX_RANK = 100;

  private final TrainingData data;
  private final FitOptions options;
  private final SvdMethod svd;
  private final HeldOutScoring judge;
  private final int maxRank;

  /** The best rank under one basis. */
  static final class Outcome {
    final int basisSize;
    final AutomatonCandidate trial;

    /** Those of the training strings at first, and of all the data once the trial is finished. */
    double[] singularValues;

    private Outcome(
        SpectralSearch search,
        int basisSize,
        SpectralFit fit,
        int rank,
        HeldOutScoring.Verdict verdict) {
      this.basisSize = basisSize;
      singularValues = fit.singularValues();
      Predictor predictor = fit.predictor(rank);
      trial =
          new AutomatonCandidate(
              "spectral, basis of " + basisSize,
              predictor,
              verdict,
              () -> finish(search, search.options.states().orElse(rank)),
              strings ->
                  search
                      .fit(strings, basisSize)
                      .map(again -> again.predictor(rank))
                      .orElse(predictor));
    }

    private Predictor finish(SpectralSearch search, int rank) {
      SpectralFit fit = search.fitAll(basisSize);
      singularValues = fit.singularValues();
      return fit.predictor(rank);
    }
  }

  SpectralSearch(
      TrainingData data, FitOptions options, SvdMethod svd, HeldOutScoring judge, int maxStates) {
    this.data = data;
    this.options = options;
    this.svd = svd;
    this.judge = judge;
    maxRank = Math.max(options.states().orElse(1), Math.min(MAX_RANK, maxStates));
  }

  private List<Integer> sizes() {
    return options.basisSize().isPresent()
        ? List.of(options.basisSize().getAsInt())
        : data.large() ? LARGE_DATA_BASIS_SIZES : BASIS_SIZES;
  }

  /** Returns the basis of which every one that is tried is a part. */
  HankelBasis largestBasis(Corpus training) {
    return basis(data.onOneThread(training), sizes().get(0));
  }

  /** Returns the outcome under each basis size, best first. */
  List<Outcome> run(Corpus training, HankelBasis largest, Progress progress) {
    // Sizes beyond the number of substrings all give the same basis, so one of them is enough.
    var distinct = new ArrayList<>(sizes());
    while (distinct.size() > 1 && distinct.get(1) >= largest.size()) {
      distinct.remove(0);
    }
    List<Outcome> outcomes =
        progress
            .tasks()
            .inParallel(
                distinct,
                size ->
                    SpectralFit.of(data.onOneThread(training), largest.first(size), maxRank, svd)
                        .map(fit -> chooseRank(size, fit)))
            .stream()
            .flatMap(Optional::stream)
            .sorted(Comparator.comparing(outcome -> outcome.trial, AutomatonCandidate.BY_COST))
            .toList();
    if (outcomes.isEmpty()) {
      throw emptyBlock();
    }
    return outcomes;
  }

  private HankelBasis basis(Partitioned<Corpus> strings, int size) {
    return HankelBasis.select(strings, data.alphabet().size(), options.statistic(), size);
  }

  private SpectralFit fitAll(int basisSize) {
    return fit(data.all(), basisSize).orElseThrow(this::emptyBlock);
  }

  private Optional<SpectralFit> fit(Partitioned<Corpus> strings, int basisSize) {
    return SpectralFit.of(strings, basis(strings, basisSize), maxRank, svd);
  }

  private HankeliteException emptyBlock() {
    return HankeliteException.badData(
        "The Hankel block of %s statistics is all zeros: no string is short enough to be made of a"
            + " frequent prefix and suffix. Use --statistic substring, or raise --basis-size.",
        options.statistic().name().toLowerCase(Locale.ROOT));
  }

  /** Scans ranks in steps of about a fifth, and then more finely around the best. */
  private Outcome chooseRank(int basisSize, SpectralFit fit) {
    var verdicts = new HashMap<Integer, HeldOutScoring.Verdict>();
    int top = Math.min(fit.rank(), options.states().orElse(maxRank));
    IntStream coarse =
        options.states().isPresent()
            ? IntStream.empty()
            : IntStream.iterate(1, rank -> rank < top, rank -> rank + 1 + rank / 5);
    int best = best(fit, IntStream.concat(coarse, IntStream.of(top)), verdicts);
    for (int reach = best / 10; reach > 0 && options.states().isEmpty(); reach /= 2) {
      best = best(fit, IntStream.of(best - reach, best, Math.min(top, best + reach)), verdicts);
    }
    return new Outcome(this, basisSize, fit, best, verdict(fit, best, verdicts));
  }

  private int best(
      SpectralFit fit, IntStream ranks, Map<Integer, HeldOutScoring.Verdict> verdicts) {
    return ranks
        .reduce(
            (best, rank) ->
                verdict(fit, rank, verdicts).cost() < verdict(fit, best, verdicts).cost()
                    ? rank
                    : best)
        .orElseThrow();
  }

  private HeldOutScoring.Verdict verdict(
      SpectralFit fit, int rank, Map<Integer, HeldOutScoring.Verdict> verdicts) {
    return verdicts.computeIfAbsent(rank, states -> judge.judge(fit.predictor(states)));
  }
}
