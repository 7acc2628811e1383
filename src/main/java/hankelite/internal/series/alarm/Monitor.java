package hankelite.internal.series.alarm;

import hankelite.internal.quality.Incident;
import hankelite.internal.rows.SeriesColumns;
import java.nio.DoubleBuffer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges one id's rows by their errors: it scores each, and keeps the incidents. Not thread-safe.
 */
public final class Monitor {
  private final Scorer scorer;
  private final Rests rests;
  private final Incidents incidents;
  private final double threshold;
  private final Reliance reliance;
  private final double[] errors;
  private final boolean[] frozen;

  private double score = Double.NaN;
  private Incident.@Nullable Kind kind;
  private int cause = -1;

  public Monitor(Calibration calibration, SeriesColumns columns, double threshold) {
    int p = columns.outputs().size();
    scorer = calibration.scorer();
    rests = new Rests(calibration.rests(), p);
    incidents = new Incidents(columns);
    this.threshold = threshold;
    reliance = new Reliance(p);
    errors = new double[p];
    frozen = reliance.frozen;
  }

  /** Turns to a new id. */
  public void restart() {
    scorer.restart();
    rests.restart();
    incidents.restart();
    clear();
  }

  private void clear() {
    score = Double.NaN;
    kind = null;
    cause = -1;
  }

  /** Begins a row, by finding its silent and frozen sensors. */
  public void read(double[] numbers, String[] levels, long ordinal, Supplier<Object> when) {
    clear();
    incidents.begin(ordinal, when);
    rests.next(numbers);
    reliance.lasting = false;
    boolean anySound = false;
    for (int c = 0; c < numbers.length + levels.length; c++) {
      boolean blank =
          c < numbers.length ? Double.isNaN(numbers[c]) : levels[c - numbers.length].isEmpty();
      boolean silent = incidents.blank(c, blank);
      int o = c - (numbers.length - errors.length);
      if (o >= 0 && o < errors.length) {
        frozen[o] = !silent && rests.isFrozen(o);
        reliance.sick[o] = silent;
        anySound |= !blank && !frozen[o];
      }
      reliance.lasting |= silent;
    }
    // A frozen sensor would hide the faults of others, so it is scored only if there are none.
    for (int o = 0; anySound && o < errors.length; o++) {
      reliance.sick[o] |= frozen[o];
      reliance.lasting |= frozen[o];
    }
  }

  /** Says whether an output of that row is to be taken for missing, whatever its value. */
  public boolean isSick(int output) {
    return reliance.sick[output];
  }

  /**
   * Scores the row, unless it has no output.
   *
   * @param measured its encoded errors, NaN where the output is missing
   * @param doubt the variance that stand-ins add to each
   */
  public void score(double[] measured, double[] doubt) {
    boolean any = false;
    for (int o = 0; o < errors.length; o++) {
      errors[o] = reliance.sick[o] ? Double.NaN : measured[o];
      reliance.doubt[o] = doubt[o];
      any |= !Double.isNaN(errors[o]);
    }
    if (!any) {
      return;
    }
    score = scorer.next(errors, reliance);
    int blamed = score > threshold ? mostToBlame() : -1;
    boolean unusual = blamed >= 0 && !frozen[blamed];
    incidents.unusual(unusual, scorer);
    if (unusual) {
      kind = Incident.Kind.UNUSUAL;
      cause = blamed;
    }
    for (int o = 0; o < errors.length; o++) {
      incidents.frozen(o, frozen[o], score);
      if (frozen[o] && kind == null) {
        kind = Incident.Kind.FROZEN;
        cause = o;
      }
    }
  }

  private int mostToBlame() {
    double[] blame = scorer.blame();
    int worst = 0;
    for (int o = 1; o < blame.length; o++) {
      worst = blame[o] > blame[worst] ? o : worst;
    }
    return worst;
  }

  /** Returns the last row's score, or NaN if it has none. */
  public double score() {
    return score;
  }

  /** Returns why the last row raised an alarm, or null if it raised none. */
  public Incident.@Nullable Kind kind() {
    return kind;
  }

  /** Returns the output to blame for that alarm, or −1. */
  public int cause() {
    return cause;
  }

  public Scorer scorer() {
    return scorer;
  }

  public Incidents incidents() {
    return incidents;
  }

  /** Returns how many numbers {@link #save} writes. The incidents are saved apart. */
  public int stateSize() {
    return scorer.stateSize() + rests.stateSize();
  }

  public void save(DoubleBuffer state) {
    scorer.save(state);
    rests.save(state);
  }

  public void restore(DoubleBuffer state) {
    scorer.restore(state);
    rests.restore(state);
  }
}
