package hankelite.internal.forecast.model;

import hankelite.internal.forecast.proposals.Description;
import hankelite.internal.forecast.proposals.Domain;
import hankelite.internal.forecast.proposals.Units;
import hankelite.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A channel's forecast and its quantiles, lead by lead. It is a mean over the channel's domains.
 */
public final class Band implements Serializable {
  private static final long serialVersionUID = 1;

  /** The forecast in one domain, and the size and the shape of its errors there. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Part(Units units, double[] centers, double[] spreads, double[] shape)
      implements Serializable {
    /** Returns the part's weight, which falls with the square of its errors. */
    double weight() {
      double sum = 0;
      for (int k = 0; k < centers.length; k++) {
        sum += at(k, 0.5) - at(k, -0.5);
      }
      return 1 / Math.pow(sum / units.size() + 1e-12, 2);
    }

    /** Returns the value so many spreads from a center. Far up, logarithms grow on a line. */
    double at(int lead, double offset) {
      double away = offset * spreads[lead];
      boolean far = away > 1 && units.domain() == Domain.LOGARITHMS;
      return units.back(centers[lead] + (far ? 1 + Math.log(away) : away));
    }
  }

  private final List<Part> parts;
  private final double[] weights;

  /**
   * For each lead, the chance that the id is alive and open, and the share of zeros at its place in
   * the season.
   */
  private final double[] open;

  private final double[] zeros;

  /** Quantiles above this share are not negative. */
  private final double negatives;

  private final double[] predicted;

  /** Blends a channel's descriptions at some of their leads. Without any, the band is blank. */
  Band(Ensemble model, List<Description> described, int[] leads) {
    parts =
        IntStream.range(0, described.size())
            .mapToObj(
                d ->
                    model
                        .blends()
                        .get(d)
                        .forecast(described.get(d), leads, model.horizon().steps()))
            .toList();
    weights = parts.stream().mapToDouble(Part::weight).toArray();
    open = new double[leads.length];
    zeros = new double[leads.length];
    double alive = isBlank() ? 1 : described.get(0).zeros().alive();
    for (int k = 0; k < leads.length && !isBlank(); k++) {
      open[k] = alive * described.get(0).zeros().open(leads[k]);
      zeros[k] = described.get(0).zeros().share(leads[k]);
    }
    negatives = isBlank() ? 1 : described.get(0).zeros().negatives();
    predicted = mean(part -> 0, negatives < 1);
  }

  boolean isBlank() {
    return parts.isEmpty();
  }

  public double[] predicted() {
    return predicted.clone();
  }

  /** Returns a quantile. It is negative, or above 0, only where enough of the values have been. */
  public double[] quantile(double probability) {
    double[] quantile =
        mean(part -> Blend.quantile(part.shape, probability), probability > negatives);
    for (int k = 0; k < quantile.length && negatives < 1; k++) {
      quantile[k] = probability <= zeros[k] ? Math.min(0, quantile[k]) : quantile[k];
    }
    return quantile;
  }

  /** Returns the lower or the upper end of an interval, which holds the forecast. */
  public double[] bound(double level, int side) {
    double[] bound = quantile(0.5 + side * level / 2);

    Arrays.setAll(
        bound, k -> side < 0 ? Math.min(bound[k], predicted[k]) : Math.max(bound[k], predicted[k]));
    return bound;
  }

  /** Returns the mean over the parts, at so many spreads from their centers. */
  private double[] mean(ToDoubleFunction<Part> spreads, boolean atLeastZero) {
    double[] mean = Vectors.filled(open.length, Double.NaN);
    double total = 0;
    for (int p = 0; p < parts.size(); p++) {
      double offset = spreads.applyAsDouble(parts.get(p));
      total += weights[p];
      for (int k = 0; k < mean.length; k++) {
        double value = open[k] * parts.get(p).at(k, offset);
        value = atLeastZero ? Math.max(0, value) : value;
        mean[k] = p == 0 ? value : mean[k] + weights[p] / total * (value - mean[k]);
      }
    }
    return mean;
  }
}
