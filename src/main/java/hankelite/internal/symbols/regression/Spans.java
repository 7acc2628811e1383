package hankelite.internal.symbols.regression;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.Bins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Durations, of which some are only known to be at least so long. For one thread. */
final class Spans {
  /** A duration, and whether it was still running. */
  record Span(double length, boolean running) {}

  private final List<Span> spans = new ArrayList<>();

  void add(Span span) {
    spans.add(span);
  }

  /** Returns those that were seen to end. */
  double[] finished() {
    return spans.stream().filter(span -> !span.running).mapToDouble(Span::length).toArray();
  }

  /**
   * Returns Kaplan and Meier's median: the longest if half never end, and a stand-in if none is.
   */
  double median(double otherwise) {
    spans.sort(Comparator.comparingDouble(Span::length).thenComparing(Span::running));
    double surviving = 1;
    double median = otherwise;
    for (int i = 0; i < spans.size() && surviving > 0.5 + 1e-12; i++) {
      median = spans.get(i).length;
      surviving *= spans.get(i).running ? 1 : 1 - 1.0 / (spans.size() - i);
    }
    return median;
  }

  /**
   * Returns the probability of each bin by their method, as if so many more durations had come from
   * a prior. One that is running is shared among the longer ones.
   */
  double[] probabilities(Bins bins, double[] prior, double priorCount) {
    double[] ending = Vectors.scaled(prior, priorCount);
    double[] exposed = ending.clone();
    double[] reaching = ending.clone();
    for (Span span : spans) {
      double place = bins.place(span.length);
      int bin = (int) place;
      ending[bin] += span.running ? 0 : 1;
      exposed[bin] += span.running ? place - bin : 1;
      reaching[bin]++;
    }
    var later = new double[ending.length];
    for (int bin = later.length - 2; bin >= 0; bin--) {
      later[bin] = later[bin + 1] + reaching[bin + 1];
    }
    var probabilities = new double[ending.length];
    double surviving = 1;
    for (int bin = 0; bin < later.length - 1; bin++) {
      double atRisk = exposed[bin] + later[bin];
      probabilities[bin] = surviving * ending[bin] / atRisk;
      surviving *= (exposed[bin] - ending[bin] + later[bin]) / atRisk;
    }
    probabilities[later.length - 1] = surviving;
    return probabilities;
  }
}
