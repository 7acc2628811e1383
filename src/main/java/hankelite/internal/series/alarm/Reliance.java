package hankelite.internal.series.alarm;

/** How far a {@link Scorer} may rely on each error of a row. Its caller fills it in. */
public final class Reliance {
  /** The variance that values which were not measured add to each encoded prediction. */
  public final double[] doubt;

  /** The outputs that are silent or frozen, of whose earlier errors nothing is to be kept. */
  public final boolean[] sick;

  /** The frozen outputs, which teach nothing even where they are scored. */
  public final boolean[] frozen;

  /** Whether any column is sick. Its doubt will not pass, so no score is to be held for it. */
  public boolean lasting;

  public Reliance(int outputs) {
    doubt = new double[outputs];
    sick = new boolean[outputs];
    frozen = new boolean[outputs];
  }
}
