package hankelite.internal.quality;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Counts alarms, and sets them against labels where there are any. Its size is bounded, and merging
 * in any order gives the same bits.
 */
public final class AlarmTally implements Serializable {
  /** About the most that one takes, for {@code Fold.resultBytes}. */
  public static final long BYTES = 2 * ScoreBins.BYTES;

  private static final long serialVersionUID = 1;

  private final ScoreBins normal = new ScoreBins();
  private final ScoreBins faulty = new ScoreBins();

  /** By {@link Truth}. */
  private final long[] scored = new long[Truth.values().length];

  private final long[] alarms = new long[Truth.values().length];
  private long unscored;
  private long unscoredFaults;

  /**
   * Adds a row or a sequence. One whose score is NaN is counted apart. If it is faulty, it was
   * missed.
   */
  public void add(double score, boolean alarm, Truth truth) {
    if (Double.isNaN(score)) {
      unscored++;
      if (truth == Truth.FAULTY) {
        unscoredFaults++;
        faulty.add(0, 1);
      }
      return;
    }
    scored[place(truth)]++;
    alarms[place(truth)] += alarm ? 1 : 0;
    if (truth != Truth.UNKNOWN) {
      (truth == Truth.FAULTY ? faulty : normal).add(score, 1);
    }
  }

  private static int place(Truth truth) {
    return switch (truth) {
      case UNKNOWN -> 0;
      case NORMAL -> 1;
      case FAULTY -> 2;
    };
  }

  /** Adds another's counts to these, and returns this. */
  public AlarmTally merge(AlarmTally other) {
    normal.addAll(other.normal);
    faulty.addAll(other.faulty);
    Arrays.setAll(scored, i -> scored[i] + other.scored[i]);
    Arrays.setAll(alarms, i -> alarms[i] + other.alarms[i]);
    unscored += other.unscored;
    unscoredFaults += other.unscoredFaults;
    return this;
  }

  public long scored() {
    return Arrays.stream(scored).sum();
  }

  public long scored(Truth truth) {
    return scored[place(truth)];
  }

  public long unscored() {
    return unscored;
  }

  public long alarms() {
    return Arrays.stream(alarms).sum();
  }

  /** Returns the figures against the labels, less those that would divide by 0. */
  public Map<String, Object> figures() {
    double hits = alarms[place(Truth.FAULTY)];
    double falseAlarms = alarms[place(Truth.NORMAL)];
    var figures = new LinkedHashMap<String, Object>();
    figures.put("normal", scored(Truth.NORMAL));
    long faults = scored(Truth.FAULTY) + unscoredFaults;
    figures.put("faulty", faults);
    figures.put("unlabeled", scored(Truth.UNKNOWN));
    figures.put("precision", hits / (hits + falseAlarms));
    figures.put("recall", hits / faults);
    figures.put("f1", 2 * hits / (hits + falseAlarms + faults));
    figures.put("auc", faulty.chanceOfExceeding(normal));
    figures.put("falseAlarmRate", falseAlarms / scored(Truth.NORMAL));
    figures.values().removeIf(value -> value instanceof Double number && number.isNaN());
    return figures;
  }
}
