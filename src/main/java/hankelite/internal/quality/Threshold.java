package hankelite.internal.quality;

import hankelite.internal.schema.Counted;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The score above which a row or a case raises an alarm.
 *
 * @param basis completes "The threshold comes from", such as "500 rows of --calibrate"
 * @param warning says so if the normal scores are too few for the rate
 */
public record Threshold(double value, String basis, Optional<String> warning) {

  /** The scores of normal data. */
  public interface Normal {
    long count();

    /** Returns the score that a fresh normal one exceeds with at most this chance. */
    double exceededBy(double rate);
  }

  /**
   * Sets the threshold for a rate of false alarms.
   *
   * @param excursions 0 for independent scores. Those of neighboring rows are alike, so few of them
   *     show too little of the tail. Its distance from the median is doubled if so many scores lie
   *     in it, and grows by 1 + ∛(excursions / k) for k
   * @param noun what has one score
   */
  public static Threshold of(
      Normal normal, double rate, double excursions, String noun, String basis) {
    long count = normal.count();
    double value = normal.exceededBy(rate);
    if (excursions > 0) {
      value +=
          Math.max(0, value - normal.exceededBy(0.5))
              * StrictMath.cbrt(excursions / Math.max(1, rate * count));
    }
    if (NormalScores.rank(count, rate) > 0) {
      return new Threshold(value, basis, Optional.empty());
    }
    BigDecimal lowest =
        BigDecimal.ONE.divide(
            BigDecimal.valueOf(count + 1), new MathContext(2, RoundingMode.CEILING));
    String warning =
        ("The scores of %s are too few for --false-alarms %s: the lowest rate that they support is"
                + " %s. Pass --calibrate with %s or more.")
            .formatted(
                Counted.of(count, "normal " + noun),
                Counted.value(rate),
                lowest.stripTrailingZeros().toPlainString(),
                Counted.of((long) Math.ceil(1 / rate), "normal " + noun));
    return new Threshold(value, basis, Optional.of(warning));
  }
}
