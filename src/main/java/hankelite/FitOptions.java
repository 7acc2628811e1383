package hankelite;

import java.io.Serializable;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How to fit. Whatever is left unset is chosen on held-out data. A setting that belongs to another
 * kind of data is ignored.
 */
public final class FitOptions implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most states that a fitted model may have. */
  public static final int MAX_STATES = 1024;

  private static final int MAX_BASIS_LENGTH = 64;
  private static final int MAX_WINDOW = 1000;
  private static final int MAX_HORIZON = 10_000;
  private static final int MAX_BASIS_SIZE = 1_000_000;

  /** Where Hankel blocks are factored. */
  public enum Svd {
    /** On Spark when the block is large. */
    AUTO,
    /** On the driver. */
    LOCAL,
    /** As a Spark {@code RowMatrix}. */
    DISTRIBUTED
  }

  /** How Hankel tensors are estimated from vector data. */
  public enum Recovery {
    /** The cheapest route that fits in memory. */
    AUTO,
    /** Solve the normal equations. */
    LEAST_SQUARES,
    /** Conjugate gradients, one pass over the data a step. */
    CG,
    /** Iterative hard thresholding of the middle unfolding. */
    IHT,
    /** Iterative hard thresholding of the tensor train. */
    TIHT,
    /** Least squares with a nuclear-norm penalty. */
    NUCLEAR,
    /** Alternating least squares on a tensor train, which never forms the tensor. */
    ALS
  }

  /** Which kind of model a series gets. */
  public enum Family {
    /** The best on held-out data. State-space models are tried only for free runs. */
    AUTO,
    /** Linear ARX, or for free runs a linear state-space model if that is better. The quickest. */
    LINEAR,
    /** A linear 2-RNN that reads a window of steps. */
    WINDOW,
    /** A recurrent network that carries its state along the record, and cannot diverge. */
    STATE_SPACE
  }

  /** Which frequencies fill the Hankel matrix of symbol data. */
  public enum Statistic {
    STRING,
    PREFIX,
    SUBSTRING
  }

  private final Builder values;

  private FitOptions(Builder values) {
    this.values = values;
  }

  /** Returns options with nothing set. */
  public static FitOptions defaults() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts from these options. */
  public Builder toBuilder() {
    return values.copy();
  }

  public OptionalInt states() {
    return optional(values.states);
  }

  public OptionalInt basisLength() {
    return optional(values.basisLength);
  }

  public OptionalInt window() {
    return optional(values.window);
  }

  public OptionalInt basisSize() {
    return optional(values.basisSize);
  }

  public OptionalDouble ridge() {
    return values.ridge == null ? OptionalDouble.empty() : OptionalDouble.of(values.ridge);
  }

  public OptionalDouble gamma() {
    return values.gamma == null ? OptionalDouble.empty() : OptionalDouble.of(values.gamma);
  }

  public int horizon() {
    return values.horizon;
  }

  public boolean constant() {
    return values.constant;
  }

  public boolean simulate() {
    return values.simulate;
  }

  public boolean refine() {
    return values.refine;
  }

  public long seed() {
    return values.seed;
  }

  public Svd svd() {
    return values.svd;
  }

  public Recovery recovery() {
    return values.recovery;
  }

  public Family family() {
    return values.family;
  }

  public Statistic statistic() {
    return values.statistic;
  }

  private static OptionalInt optional(@Nullable Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }

  /** Collects options. A value out of range is refused at once, as a usage failure. */
  public static final class Builder implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    private @Nullable Integer states;
    private @Nullable Integer basisLength;
    private @Nullable Integer window;
    private @Nullable Integer basisSize;
    private @Nullable Double ridge;
    private @Nullable Double gamma;
    private int horizon = 1;
    private boolean constant;
    private boolean simulate;
    private boolean refine = true;
    private long seed;
    private Svd svd = Svd.AUTO;
    private Recovery recovery = Recovery.AUTO;
    private Statistic statistic = Statistic.SUBSTRING;

    private Family family = Family.AUTO;

    private Builder() {}

    /** Fixes the number of states, n. */
    public Builder states(int states) {
      this.states = count("number of states", states, MAX_STATES);
      return this;
    }

    /** For examples, fixes L: the spectral step reads lengths up to 2L + 1. */
    public Builder basisLength(int basisLength) {
      this.basisLength = count("basis length", basisLength, MAX_BASIS_LENGTH);
      return this;
    }

    /** For series, fixes how many steps a prediction reads. */
    public Builder window(int window) {
      this.window = count("window", window, MAX_WINDOW);
      return this;
    }

    /** For series, sets how many steps before the predicted row the past is known; 1 by default. */
    public Builder horizon(int horizon) {
      this.horizon = count("horizon", horizon, MAX_HORIZON);
      return this;
    }

    /** For symbols, fixes the number of prefixes and of suffixes. */
    public Builder basisSize(int basisSize) {
      this.basisSize = count("basis size", basisSize, MAX_BASIS_SIZE);
      return this;
    }

    /** Fixes the ridge penalty per example, on standardized data. Zero is plain least squares. */
    public Builder ridge(double ridge) {
      if (!(ridge >= 0 && ridge <= 1e12)) {
        throw HankeliteException.usage("The ridge must be from 0 to 1e12, not %s.", ridge);
      }
      this.ridge = ridge;
      return this;
    }

    /** For series, fixes the factor that shrinks each further degree of interaction. */
    public Builder gamma(double gamma) {
      if (!(gamma >= 1e-6 && gamma <= 1)) {
        throw HankeliteException.usage("Gamma must be from 1e-6 to 1, not %s.", gamma);
      }
      this.gamma = gamma;
      return this;
    }

    /** For examples, adds the constant input 1 to every step. */
    public Builder constant(boolean constant) {
      this.constant = constant;
      return this;
    }

    /** For series, chooses and tunes the model for free runs. */
    public Builder simulate(boolean simulate) {
      this.simulate = simulate;
      return this;
    }

    /** Sets whether the spectral model is refined, as it is by default. */
    public Builder refine(boolean refine) {
      this.refine = refine;
      return this;
    }

    /** Seeds random starts. It does not change what is held out. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    public Builder svd(Svd svd) {
      this.svd = svd;
      return this;
    }

    public Builder recovery(Recovery recovery) {
      this.recovery = recovery;
      return this;
    }

    public Builder statistic(Statistic statistic) {
      this.statistic = statistic;
      return this;
    }

    /** For series, fixes the kind of model. */
    public Builder family(Family family) {
      this.family = family;
      return this;
    }

    public FitOptions build() {
      return new FitOptions(copy());
    }

    private Builder copy() {
      try {
        return (Builder) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }

    private static int count(String name, int value, int limit) {
      if (value < 1) {
        throw HankeliteException.usage("The %s must be at least 1, not %d.", name, value);
      }
      if (value > limit) {
        throw HankeliteException.badData(
            "The %s, %d, is past the limit of %d. Lower it.", name, value, limit);
      }
      return value;
    }
  }
}
