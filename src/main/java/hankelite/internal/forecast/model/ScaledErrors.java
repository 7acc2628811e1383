package hankelite.internal.forecast.model;

import hankelite.internal.forecast.history.Horizon;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Baseline;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Sums of absolute errors by lead, in units of each channel's scale, beside the baselines'. */
public final class ScaledErrors implements Serializable {
  private static final long serialVersionUID = 1;

  public static final String METRIC = "MASE";

  private final boolean seasonal;
  private final double[] counts;
  private final double[] model;
  private final double[] lastValue;
  private final double[] lastSeason;

  ScaledErrors(Horizon horizon) {
    seasonal = horizon.season() > 1;
    counts = new double[horizon.steps()];
    model = counts.clone();
    lastValue = counts.clone();
    lastSeason = counts.clone();
  }

  /** Adds the scaled errors of one value. */
  void add(int lead, double own, double ofLastValue, double ofLastSeason) {
    counts[lead]++;
    model[lead] += own;
    lastValue[lead] += ofLastValue;
    lastSeason[lead] += ofLastSeason;
  }

  /** Adds other sums, and returns this. */
  ScaledErrors merge(ScaledErrors other) {
    Vectors.addTo(counts, 1, other.counts);
    Vectors.addTo(model, 1, other.model);
    Vectors.addTo(lastValue, 1, other.lastValue);
    Vectors.addTo(lastSeason, 1, other.lastSeason);
    return this;
  }

  public long count() {
    return (long) Vectors.sum(counts);
  }

  public double mase() {
    return Vectors.sum(model) / count();
  }

  /** Returns the MASE of the last value, and of the last season if there is one. */
  public Map<Baseline, Double> baselines() {
    var scores = new TreeMap<Baseline, Double>();
    sums().forEach((baseline, sums) -> scores.put(baseline, Vectors.sum(sums) / count()));
    return scores;
  }

  double[] byLead() {
    return means(model);
  }

  Map<Baseline, double[]> baselinesByLead() {
    var scores = new TreeMap<>(sums());
    scores.replaceAll((baseline, sums) -> means(sums));
    return scores;
  }

  private Map<Baseline, double[]> sums() {
    return seasonal
        ? Map.of(Baseline.NAIVE, lastValue, Baseline.SEASONAL_NAIVE, lastSeason)
        : Map.of(Baseline.NAIVE, lastValue);
  }

  private double[] means(double[] sums) {
    return IntStream.range(0, sums.length).mapToDouble(lead -> sums[lead] / counts[lead]).toArray();
  }
}
