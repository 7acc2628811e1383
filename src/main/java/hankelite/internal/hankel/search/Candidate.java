package hankelite.internal.hankel.search;

import hankelite.FitReport;
import hankelite.internal.hankel.refine.Loss;
import hankelite.internal.hankel.refine.Objective;
import hankelite.internal.hankel.refine.Refined;
import hankelite.internal.hankel.refine.Refiner;
import hankelite.internal.hankel.spectral.Estimate;
import hankelite.internal.hankel.spectral.Form;
import hankelite.internal.hankel.spectral.Origin;
import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.schema.Settings;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A model that was fitted to training data and scored on held-out data.
 *
 * @param details what a report says of it beyond its method and form; nothing else reads them
 */
public record Candidate(
    Method method,
    Origin form,
    Map<String, String> details,
    Estimate estimate,
    Loss loss,
    Complexity complexity,
    Finisher finisher) {

  /** How the weights were found. */
  public enum Method {
    LINEAR,
    SPECTRAL,
    REFINED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The risk on unusual inputs is 0 for a linear model, and 1 for one with products of two. */
  public record Complexity(int degreesOfFreedom, double risk) {}

  /** Makes a chosen candidate's model again, from the training and the held-out data together. */
  @FunctionalInterface
  public interface Finisher {
    Estimate onAllData(Estimate chosen);
  }

  public static Candidate spectral(
      Origin form, Map<String, String> details, Estimate estimate, Loss loss, Finisher finisher) {
    var complexity = new Complexity(estimate.model().degreesOfFreedom(), 1);
    return new Candidate(Method.SPECTRAL, form, details, estimate, loss, complexity, finisher);
  }

  /** Returns a spectral candidate that is not learned again if it is chosen. */
  public static Candidate asItIs(
      Origin form, Map<String, String> details, Estimate estimate, Loss loss) {
    return spectral(form, details, estimate, loss, chosen -> chosen);
  }

  public Map<String, String> settings() {
    Map<String, String> settings = Settings.of("model", method.label());
    settings.putAll(form.settings());
    settings.putAll(details);
    return settings;
  }

  public FitReport.Candidate describe(double unit, boolean chosen) {
    String description =
        settings().entrySet().stream()
            .map(entry -> entry.getKey() + " " + entry.getValue())
            .collect(Collectors.joining(", "))
            .substring("model ".length());
    return new FitReport.Candidate(description, states(), unit * Math.sqrt(error()), chosen);
  }

  public Rnn model() {
    return estimate.model();
  }

  public int states() {
    return model().states();
  }

  /** Returns the most steps that its form reads; a start without one reads them all. */
  public int window() {
    return form instanceof Form blocks ? blocks.lengths().last() : Integer.MAX_VALUE;
  }

  public double error() {
    return loss.heldOut();
  }

  public boolean isExact() {
    return error() <= Refiner.EXACT_ERROR;
  }

  public Estimate finish() {
    return finisher.onAllData(estimate);
  }

  /** Returns the same candidate with some details replaced or added. */
  public Candidate with(Object... pairs) {
    var changed = new LinkedHashMap<>(details);
    changed.putAll(Settings.of(pairs));
    return new Candidate(method, form, changed, estimate, loss, complexity, finisher);
  }

  /** Returns the same candidate under another measure. */
  public Candidate scored(Loss other) {
    return new Candidate(method, form, details, estimate, other, complexity, finisher);
  }

  /**
   * Returns a start for refinement that has this one's history, and another form or other weights.
   */
  Candidate movedTo(Origin other, Rnn weights) {
    return asItIs(other, details, estimate.withModel(weights), loss);
  }

  Candidate movedTo(Rnn weights) {
    return movedTo(form, weights);
  }

  /** Returns the candidate that a descent from this one ends in. A linear one stays linear. */
  public Candidate refined(Refiner refiner, Objective objective, int patience, String name) {
    Refined descent = refiner.refine(model(), objective, patience);
    return new Candidate(
        method == Method.LINEAR ? method : Method.REFINED,
        form,
        details,
        estimate.withModel(descent.model()),
        descent.loss(),
        complexity,
        chosen -> {
          Refined finished = refiner.finish(descent, objective.onAllData());
          return chosen.after(finished.model(), finished.outcome(name));
        });
  }
}
