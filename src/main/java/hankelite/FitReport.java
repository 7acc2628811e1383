package hankelite;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a model was made and how it did on held-out data. Maps keep the order meant for display. */
public final class FitReport implements Serializable {
  private static final long serialVersionUID = 1;

  /** The key of the fitted model's own score in {@link #heldOut}. */
  public static final String MODEL = "model";

  /** A model that was tried, with its held-out score in the report's {@link #metric}. */
  public record Candidate(String description, int states, double score, boolean chosen)
      implements Serializable {}

  /** How an iterative method ended. */
  public record Convergence(String method, int iterations, double residual, boolean converged)
      implements Serializable {}

  /** What a fit found of the model's free runs, which read no measured output. */
  public enum FreeRuns {
    /** The model was not chosen by its free runs. */
    UNTESTED,
    /** It was, and a run over its whole training record follows that record. */
    FOLLOW,
    /** It was, but that run does little better than the mean. */
    FAIL
  }

  private final Map<String, String> settings;
  private final Map<String, Long> counts;
  private final double[] singularValues;
  private final String metric;
  private final FreeRuns freeRuns;
  private final Map<String, Double> heldOut;
  private final List<Candidate> candidates;
  private final List<Convergence> convergence;
  private final List<String> warnings;

  private FitReport(Builder builder) {
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(builder.settings));
    counts = Collections.unmodifiableMap(new LinkedHashMap<>(builder.counts));
    singularValues = builder.singularValues;
    metric = builder.metric;
    freeRuns = builder.freeRuns;
    heldOut = Collections.unmodifiableMap(new LinkedHashMap<>(builder.heldOut));
    candidates = List.copyOf(builder.candidates);
    convergence = List.copyOf(builder.convergence);
    warnings = List.copyOf(builder.warnings);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns the settings that made the model, whether given or chosen. */
  public Map<String, String> settings() {
    return settings;
  }

  /** Returns how much data was used, held out and skipped. */
  public Map<String, Long> counts() {
    return counts;
  }

  /** Returns the leading singular values of the Hankel block, largest first. */
  public double[] singularValues() {
    return singularValues.clone();
  }

  /** Returns what the scores measure, such as RMSE or perplexity. Lower is always better. */
  public String metric() {
    return metric;
  }

  public FreeRuns freeRuns() {
    return freeRuns;
  }

  /** Returns the scores of {@link #MODEL} and of each baseline; empty if nothing was held out. */
  public Map<String, Double> heldOut() {
    return heldOut;
  }

  public List<Candidate> candidates() {
    return candidates;
  }

  public List<Convergence> convergence() {
    return convergence;
  }

  public List<String> warnings() {
    return warnings;
  }

  /** Collects a report, on one thread. */
  public static final class Builder {
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private double[] singularValues = {};
    private String metric = "";
    private FreeRuns freeRuns = FreeRuns.UNTESTED;
    private final Map<String, Double> heldOut = new LinkedHashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private final List<Convergence> convergence = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private Builder() {}

    public Builder setting(String name, Object value) {
      settings.put(name, value.toString());
      return this;
    }

    public Builder count(String name, long value) {
      counts.put(name, value);
      return this;
    }

    public Builder singularValues(double[] values) {
      singularValues = values.clone();
      return this;
    }

    public Builder metric(String name) {
      metric = name;
      return this;
    }

    public Builder freeRuns(FreeRuns outcome) {
      freeRuns = outcome;
      return this;
    }

    public Builder heldOut(String name, double score) {
      heldOut.put(name, score);
      return this;
    }

    public Builder candidate(Candidate candidate) {
      candidates.add(candidate);
      return this;
    }

    public Builder convergence(Convergence outcome) {
      convergence.add(outcome);
      return this;
    }

    public Builder warning(String message) {
      warnings.add(message);
      return this;
    }

    public FitReport build() {
      return new FitReport(this);
    }
  }
}
