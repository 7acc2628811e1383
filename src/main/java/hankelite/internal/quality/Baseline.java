package hankelite.internal.quality;

/** An obvious predictor that a model is measured against. */
public enum Baseline {
  MEAN("mean", "the mean", false),
  LAST_VALUE("last value", "the last value", false),
  /** The last value again, as the rival of a forecast, which on a random walk nothing beats. */
  NAIVE("naive", "the last value", true),
  SEASONAL_NAIVE("seasonal naive", "the last season", true),
  LINEAR("linear ARX", "linear ARX", true),
  TRIGRAM("trigram", "the trigram", true),

  /** The median of a duration in training, after the same last symbol. */
  MEDIANS("medians", "the medians", true);

  /** Its key among a report's held-out scores. */
  public final String label;

  /** What a sentence calls it. */
  public final String phrase;

  /** Whether it is a good model itself, so that matching it is no failure. */
  final boolean strong;

  Baseline(String label, String phrase, boolean strong) {
    this.label = label;
    this.phrase = phrase;
    this.strong = strong;
  }
}
