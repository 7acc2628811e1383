package hankelite.internal.symbols.alarm;

/** The ways in which one case, at one moment, may be strange. Each is a number that grows so. */
public final class CaseFeatures {
  /** The surprise of the worst step, which shows one wrong event in a short case. */
  static final int WORST = 0;

  /** That of the worst stretch of steps, which shows a local fault in a long case. */
  static final int STRETCH = 1;

  /** The mean surprise, which shows a case that is cut short or odd throughout. */
  static final int MEAN = 2;

  /** How far the symbols' counts are from a normal case's, which shows one too few or too many. */
  static final int COUNTS = 3;

  static final int KINDS = 4;

  final long length;
  final boolean ended;
  final double[] values = new double[KINDS];
  private final Event[] causes = new Event[KINDS];

  CaseFeatures(long length, boolean ended, Surprises steps, double distance, Event surplus) {
    this.length = length;
    this.ended = ended;
    set(WORST, Math.max(0, steps.worst().surprise()), steps.worst());
    set(STRETCH, steps.stretch(), steps.stretchWorst());
    set(MEAN, steps.sum() / Math.max(1, steps.steps()), steps.worst());
    set(COUNTS, distance, surplus);
  }

  private void set(int kind, double value, Event cause) {
    values[kind] = value;
    causes[kind] = cause;
  }

  Event cause(int kind) {
    return causes[kind];
  }
}
