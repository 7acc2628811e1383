package hankelite.internal.symbols.context;

/** The distribution of one duration: a probability for each of its bins. */
final class Distribution {
  private final Bins bins;

  /** The probability of each bin and all later ones, and then 0. */
  private final double[] above;

  Distribution(Bins bins, double[] above) {
    this.bins = bins;
    this.above = above;
  }

  /** Returns the probability of a duration at least so long. */
  double atLeast(double duration) {
    double place = bins.place(duration);
    int bin = (int) place;
    return above[bin + 1] + (bin + 1 - place) * (above[bin] - above[bin + 1]);
  }

  /** Returns the bin of the duration that is reached with some probability. */
  int bin(double tail) {
    int bin = 0;
    while (bin + 2 < above.length && above[bin + 1] >= tail) {
      bin++;
    }
    return bin;
  }

  /** Returns that duration. */
  double reachedWith(double tail) {
    int bin = bin(tail);
    double share = (above[bin] - tail) / (above[bin] - above[bin + 1]);
    return bins.duration(bin, share > 0 ? Math.min(1, share) : 0);
  }
}
