package hankelite.internal.series.statespace;

import static java.util.Objects.requireNonNull;

import hankelite.FitReport;
import hankelite.HankeliteException;
import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Progress;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.HoldOut;
import hankelite.internal.series.steps.RunPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the networks that simulate a sample of rows best. A long sample holds out one fold. A short
 * one is searched once for each of several folds, since any one of them is a lottery, and the
 * searches' networks are averaged.
 *
 * @param states fixes n, and asks for a single network
 */
public record NetworkSearch(
    EncodedRows sample,
    HoldOut.Runs heldOut,
    OptionalInt states,
    boolean linearOnly,
    long seed,
    Progress progress) {
  private static final List<Integer> SIZES = List.of(1, 2, 3, 4, 6, 8, 12, 16);
  private static final int MOST_LAGS = 30;
  private static final int MOST_LAGGED_VALUES = 600;

  /** Up to this many outputs, at least two folds are searched. */
  private static final int SHORT_SAMPLE = 8_000;

  /** More folds are searched while their searches together see no more outputs than this. */
  private static final int VALUES_IN_ALL_FOLDS = 5_000;

  /** Fewer outputs than this cannot test even the smallest network. */
  private static final int LEAST_VALUES = 50;

  /** Units must bring the held-out squared error below this share of the linear network's. */
  private static final double CLEAR_GAIN = 0.9;

  /** Steep units must bring it below this share of the gentle ones'. */
  private static final double STEEP_GAIN = 0.8;

  /**
   * What the search found.
   *
   * @param tested for each fold that was searched, the held-out one first, its own networks
   * @param tried every size, with its held-out mean squared error as the score
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Found(
      List<HeldOutFit> tested,
      List<Descent> chosen,
      List<FitReport.Candidate> tried,
      double[] singularValues) {}

  /** One fold's search, and the descents that have been made on it. */
  private record Split(int fold, SplitSearch search, List<Descent> linear) {}

  /** Returns why no network can be fitted, if there is a reason. */
  public Optional<String> obstacle() {
    List<PackedRun> packedRuns = PackedRun.cut(sample, heldOut.plan());
    long size = Network.size(states.orElse(1), sample.inputs(), sample.code().outputSize(), 0);
    if (sample.inputs() == 0) {
      return Optional.of("with no inputs, nothing drives a free run");
    }
    if (size > StateSpaceModel.MAX_WEIGHTS) {
      return Optional.of(
          "the smallest one would have %d weights, past the limit of %d"
              .formatted(size, StateSpaceModel.MAX_WEIGHTS));
    }
    if (packedRuns.stream().mapToLong(PackedRun::values).sum() < Math.max(LEAST_VALUES, size)
        || !splits(packedRuns, heldOut.fold())) {
      return Optional.of("there are too few rows with unbroken inputs to hold any free run out");
    }
    return Optional.empty();
  }

  private static boolean splits(List<PackedRun> packedRuns, int fold) {
    return packedRuns.stream().map(packed -> packed.fold() == fold).distinct().count() == 2;
  }

  /** Searches, given that there is no obstacle. */
  public Found run() {
    List<PackedRun> packedRuns = PackedRun.cut(sample, heldOut.plan());
    double values = (double) packedRuns.stream().mapToLong(PackedRun::values).sum();
    HankelStart start = hankelStart();
    List<Network> starts = starts(start, Math.min(0.8 * values, RunPlan.SEARCHED_VALUES));
    List<Integer> folds =
        IntStream.range(0, Sequence.HELD_OUT_PERIOD)
            .mapToObj(k -> (heldOut.fold() + 2 * k) % Sequence.HELD_OUT_PERIOD)
            .filter(fold -> splits(packedRuns, fold))
            .limit(values > SHORT_SAMPLE ? 1 : Math.max(2, (long) (VALUES_IN_ALL_FOLDS / values)))
            .toList();
    List<Split> splits = Parallel.map(folds, fold -> split(packedRuns, fold, values, starts));
    int size = bestLinearSize(splits);
    List<List<Descent>> members = linear(splits, size);
    var tried = new ArrayList<FitReport.Candidate>();
    for (int k = 0; k < starts.size(); k++) {
      tried.add(described(starts.get(k), "", pooled(splits, linear(splits, k))));
    }
    if (!linearOnly) {
      boolean several = splits.size() > 1;
      List<SplitSearch.Rounds> rounds =
          splits.stream()
              .map(split -> SplitSearch.Rounds.expected(progress.tasks(), several))
              .toList();
      List<SplitSearch.Outcome> outcomes =
          Parallel.map(
              splits,
              split ->
                  split.search.withUnits(
                      split.linear,
                      new Random(Hashing.combine(seed, split.fold)),
                      rounds.get(folds.indexOf(split.fold))));
      SplitSearch.Outcome first = outcomes.get(0);
      first.triedGentle().forEach(rival -> tried.add(described(rival.best(), "", rival.score())));
      first
          .triedSteep()
          .forEach(rival -> tried.add(described(rival.best(), "steep ", rival.score())));
      List<List<Descent>> withUnits = bestSurvivors(splits, outcomes, size);
      members =
          pooled(splits, withUnits) < CLEAR_GAIN * pooled(splits, members) ? withUnits : members;
    }
    List<List<Descent>> byFold = members;
    return new Found(
        IntStream.range(0, splits.size())
            .mapToObj(k -> tested(splits.get(k), byFold.get(k)))
            .toList(),
        members.stream().flatMap(List::stream).toList(),
        tried,
        start.singularValues());
  }

  private HankelStart hankelStart() {
    int width = sample.inputs() + sample.code().outputSize();
    int lags =
        IntStream.of(
                MOST_LAGS,
                Math.max(3, sample.size() / (8 * width)),
                MOST_LAGGED_VALUES / width,
                RunPlan.typicalStretch(sample) / 3)
            .map(limit -> Math.max(1, limit))
            .min()
            .orElseThrow();
    lags = Math.max(lags, (states.orElse(1) - 1) / sample.code().outputSize() + 1);
    List<PackedRun> stretches = PackedRun.cut(sample, new RunPlan(0, Integer.MAX_VALUE, false));
    Scatter lagged = PackedRuns.of(stretches).runs().fold("summing lags", new LaggedValues(lags));
    if (lagged.count() == 0) {
      throw HankeliteException.badData(
          "No unbroken stretch of rows is longer than %d, which %d states need. Lower --states.",
          lags, states.orElse(1));
    }
    return HankelStart.of(lagged, sample.inputs(), sample.code().outputSize());
  }

  private List<Network> starts(HankelStart start, double values) {
    double most = Math.min(StateSpaceModel.MAX_WEIGHTS, Math.max(30, values / 4));
    List<Integer> sizes =
        states.isPresent()
            ? List.of(states.getAsInt())
            : SIZES.stream()
                .filter(
                    n ->
                        n == 1
                            || (n <= start.mostStates()
                                && Network.size(n, sample.inputs(), sample.code().outputSize(), 0)
                                    <= most))
                .toList();
    return sizes.stream().map(start::network).toList();
  }

  private Split split(List<PackedRun> packedRuns, int fold, double values, List<Network> starts) {
    Map<Boolean, List<PackedRun>> sides =
        packedRuns.stream().collect(Collectors.partitioningBy(packed -> packed.fold() == fold));
    var search =
        new SplitSearch(
            PackedRuns.of(
                RunPlan.thinned(
                    requireNonNull(sides.get(false)), 0.8 * values, RunPlan.SEARCHED_VALUES)),
            PackedRuns.of(
                RunPlan.thinned(
                    requireNonNull(sides.get(true)), 0.8 * values, 2 * RunPlan.SEARCHED_VALUES)));
    return new Split(fold, search, search.linear(starts));
  }

  /** Returns each fold's linear network of the k-th size. */
  private static List<List<Descent>> linear(List<Split> splits, int k) {
    return splits.stream().map(split -> List.of(split.linear.get(k))).toList();
  }

  /** Each weight is charged for, since a held-out error is noisy and a needless pole misleads. */
  private static int bestLinearSize(List<Split> splits) {
    double values = splits.get(0).search.training().values();
    List<Descent> sizes = splits.get(0).linear;
    ToDoubleFunction<Integer> charged =
        k ->
            Math.max(Refiner.EXACT_ERROR, pooled(splits, linear(splits, k)))
                * (1 + 0.005 * k + sizes.get(k).best().weights().length / values);
    return IntStream.range(0, sizes.size())
        .boxed()
        .min(Comparator.comparingDouble(charged))
        .orElseThrow();
  }

  /** Returns each fold's gentle networks, unless steep ones, with them or alone, clearly gain. */
  private List<List<Descent>> bestSurvivors(
      List<Split> splits, List<SplitSearch.Outcome> outcomes, int size) {
    var gentle = new ArrayList<List<Descent>>();
    var steep = new ArrayList<List<Descent>>();
    var both = new ArrayList<List<Descent>>();
    for (int k = 0; k < splits.size(); k++) {
      Descent linear = splits.get(k).linear.get(size);
      List<Descent> own = ahead(outcomes.get(k).gentle(), linear);
      List<Descent> others = ahead(outcomes.get(k).steep(), linear);
      gentle.add(own.isEmpty() ? List.of(linear) : own);
      steep.add(others.isEmpty() ? gentle.get(k) : others);
      both.add(
          own.isEmpty() || states.isPresent()
              ? steep.get(k)
              : Stream.concat(own.stream(), others.stream()).toList());
    }
    List<List<Descent>> rival =
        pooled(splits, steep) < STEEP_GAIN * pooled(splits, both) ? steep : both;
    return pooled(splits, rival) < STEEP_GAIN * pooled(splits, gentle) ? rival : gentle;
  }

  private List<Descent> ahead(List<Descent> survivors, Descent linear) {
    return survivors.stream()
        .filter(rival -> rival.score() < linear.score())
        .limit(states.isPresent() ? 1 : 2)
        .toList();
  }

  /** Returns the mean squared error of each fold's networks on its own held-out runs. */
  private static double pooled(List<Split> splits, List<List<Descent>> members) {
    double squares = 0;
    double values = 0;
    for (int k = 0; k < splits.size(); k++) {
      PackedRuns runs = splits.get(k).search.heldOut();
      List<Descent> own = members.get(k);
      squares +=
          runs.values()
              * (own.size() == 1
                  ? own.get(0).score()
                  : runs.error(own.stream().map(Descent::best).toList()));
      values += runs.values();
    }
    return squares / values;
  }

  private HeldOutFit tested(Split split, List<Descent> members) {
    return new HeldOutFit(
        new StateSpaceModel(
            members.stream().map(Descent::best).toList(),
            heldOut.plan().warm(),
            NetworkState.STARTING_DRIFT),
        new HoldOut.Runs(heldOut.plan(), split.fold));
  }

  private static FitReport.Candidate described(Network network, String kind, double error) {
    String description =
        network.units() == 0
            ? "linear state-space"
            : "state-space, " + kind + "units " + network.units();
    return new FitReport.Candidate(description, network.states(), error, false);
  }
}
