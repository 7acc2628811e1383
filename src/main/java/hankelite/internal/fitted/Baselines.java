package hankelite.internal.fitted;

/** The obvious predictors that a model is measured against, by the names that reports use. */
public final class Baselines {
  public static final String MEAN = "mean";
  public static final String LAST_VALUE = "last value";
  public static final String LINEAR = "linear ARX";

  /** A model passes while its RMSE is within this many times that of linear ARX. */
  public static final double LINEAR_SLACK = 1.05;

  private Baselines() {}
}
