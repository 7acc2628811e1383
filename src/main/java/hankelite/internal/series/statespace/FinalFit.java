package hankelite.internal.series.statespace;

import hankelite.FitReport;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Tasks;
import hankelite.internal.rows.Records;
import hankelite.internal.schema.Interval;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.RunErrors;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes the networks of a search to the final model: on every run of the sample, then on longer
 * runs where that is shown to help, and last on the rows beyond the sample.
 */
public record FinalFit(EncodedRows sample, RunPlan plan) {
  private static final int STEPS = 6;
  private static final int LONG_STEPS = 12;

  /** The minimum is near, so rows beyond the sample get few of their costly steps. */
  private static final int STEPS_ON_ALL = 2;

  /**
   * Longer runs are tried if whole records have this many times the squared error of short runs.
   */
  private static final double DRIFTING = 1.3;

  /** From this many times, the drift is the plant's nature, and not one unlucky run. */
  private static final double INTEGRATING = 100;

  /** Long runs are tested on each other, so the sample is cut into at least so many. */
  public static final int FEWEST_LONG_RUNS = 4;

  /** Longer runs must bring the error of other long runs below this share. */
  private static final double CLEAR_GAIN = 0.9;

  private static final List<Double> DRIFTS = List.of(1e-3, 1e-2, 0.1, 1.0, 10.0, 100.0, 1e4);
  private static final int ROWS_FOR_DRIFT = 4000;

  /** How many earlier rows the blocks of all the data must have, so that each holds whole runs. */
  public static final int CONTEXT = RunPlan.USUAL_LENGTH + RunPlan.MOST_WARM + 1;

  private PackedRuns runs(int length) {
    return PackedRuns.of(PackedRun.cut(sample, plan.withLength(length)));
  }

  /**
   * A network that is finished on the sample.
   *
   * @param wholeError its mean squared error along whole records
   * @param untunedError that on long runs that it had not been tuned on, if it needed them to hold
   *     a drift down; otherwise 0
   */
  public record Member(Descent descent, double wholeError, double untunedError) {}

  /** Finishes on the sample. Linear networks all find one minimum, so only the best is kept. */
  public List<Member> onSample(List<Descent> chosen, boolean single, Tasks tasks) {
    PackedRuns runs = runs(plan.length());
    PackedRuns whole = runs(Integer.MAX_VALUE);
    List<Member> ranked =
        tasks
            .inParallel(chosen, each -> lengthened(each.continuedOn(runs).run(STEPS, STEPS), whole))
            .stream()
            .sorted(Comparator.comparingDouble(Member::wholeError))
            .toList();
    // A network far behind the best has found a poor minimum, and may go anywhere on new inputs.
    // The better half always stays, since the best may merely have fitted the noise.
    double bar =
        Math.max(2 * ranked.get(0).wholeError, ranked.get((ranked.size() - 1) / 2).wholeError);
    return single || ranked.stream().allMatch(member -> member.descent.best().units() == 0)
        ? ranked.subList(0, 1)
        : ranked.stream().filter(member -> member.wholeError <= bar).toList();
  }

  /**
   * Short runs cannot see a slow error, such as an integrator's. But long ones can learn a drift of
   * the record as a slow pole, so each length must first help on runs that it was not tuned on.
   */
  private Member lengthened(Descent onShortRuns, PackedRuns whole) {
    var current = new Member(onShortRuns, whole.error(onShortRuns.best()), 0);
    int longest =
        Math.min(RunPlan.typicalStretch(sample), (sample.size() - 1) / FEWEST_LONG_RUNS + 1);
    boolean integrates = current.wholeError > INTEGRATING * onShortRuns.score();
    int length = plan.length();
    while (length < longest && current.wholeError > DRIFTING * onShortRuns.score()) {
      length = Math.min(4 * length, longest);
      List<PackedRun> packedRuns = PackedRun.cut(sample, plan.withLength(length));
      if (packedRuns.size() < 2) {
        break;
      }
      PackedRuns runs = PackedRuns.of(packedRuns);
      double untuned = crossValidated(current.descent, packedRuns);
      if (!(untuned < CLEAR_GAIN * runs.error(current.descent.best()))) {
        break;
      }
      Descent longer = current.descent.continuedOn(runs).run(LONG_STEPS, LONG_STEPS);
      double error = whole.error(longer.best());
      current =
          error < current.wholeError
              ? new Member(longer, error, integrates ? untuned : 0)
              : current;
    }
    return current;
  }

  /** Returns the error on each half of some runs after tuning on the other half. */
  private static double crossValidated(Descent member, List<PackedRun> packedRuns) {
    double squares = 0;
    for (int side = 0; side < 2; side++) {
      PackedRuns tested = half(packedRuns, side);
      squares +=
          tested.values()
              * tested.error(
                  member.continuedOn(half(packedRuns, 1 - side)).run(STEPS, STEPS).best());
    }
    return squares / packedRuns.stream().mapToLong(PackedRun::values).sum();
  }

  private static PackedRuns half(List<PackedRun> packedRuns, int side) {
    return PackedRuns.of(
        IntStream.range(0, packedRuns.size())
            .filter(k -> k % 2 == side)
            .mapToObj(packedRuns::get)
            .toList());
  }

  /** Goes on with every row in an interval, by passes where the rows are. */
  public List<Descent> onAllRows(List<Descent> members, Records records, Interval interval) {
    RunPlan cuts = plan;
    SeriesCode code = sample.code();
    Partitioned<PackedRun> packedRuns =
        records
            .withContext()
            .<Boolean, PackedRun>transformWith(
                records.partitionsThatEndARecord(),
                (partition, blocks, ends) ->
                    Iterators.flatMap(
                        blocks,
                        block ->
                            PackedRun.cut(
                                    new EncodedRows(block, code),
                                    cuts,
                                    !blocks.hasNext() && ends != null,
                                    interval)
                                .iterator()))
            .cached();
    try {
      double values = packedRuns.fold("counting runs", new SquaredErrors(List.of()))[1];
      PackedRuns whole = runs(Integer.MAX_VALUE);
      Tasks tasks = packedRuns.engine().progress().tasks().expect(members.size());
      return members.stream()
          .map(
              member -> {
                Descent finished =
                    member
                        .continuedOn(new PackedRuns(packedRuns, values))
                        .run(STEPS_ON_ALL, STEPS_ON_ALL);
                tasks.done();
                // These runs are short, and must not undo what longer ones have taught.
                return whole.error(finished.best()) <= DRIFTING * whole.error(member.best())
                    ? finished
                    : member;
              })
          .toList();
    } finally {
      packedRuns.release();
    }
  }

  /** Returns the model, with the filter that predicts best one step ahead. */
  public StateSpaceModel model(List<Descent> members) {
    List<Network> networks = members.stream().map(Descent::best).toList();
    EncodedRows rows = sample.slice(0, Math.min(sample.size(), ROWS_FOR_DRIFT));
    List<StateSpaceModel> filters =
        DRIFTS.stream().map(drift -> new StateSpaceModel(networks, plan.warm(), drift)).toList();
    List<Double> errors =
        Parallel.map(
            filters, model -> RunErrors.of(model.runner(Runner.Mode.ONE_STEP).next(rows), rows));
    return filters.get(errors.indexOf(Collections.min(errors)));
  }

  /** Returns how the last descent of the first network ended. */
  public static FitReport.Convergence outcome(List<Descent> members) {
    Descent first = members.get(0);
    return new FitReport.Convergence(
        "descent on free runs, stopped early",
        first.allSteps(),
        first.score(),
        Double.isFinite(first.score()));
  }
}
