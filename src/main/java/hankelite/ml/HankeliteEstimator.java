package hankelite.ml;

import hankelite.internal.spark.Session;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * What the estimators share. A setting that is left unset is chosen on held-out data.
 *
 * <p>Spark compares parameters by owner and name, so each call may return a new one.
 *
 * @param <E> the estimator itself, which setters return
 * @param <M> its model
 */
public abstract class HankeliteEstimator<
        E extends HankeliteEstimator<E, M>, M extends HankeliteModel<M, ?>>
    extends Estimator<M> implements DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  HankeliteEstimator(String uid) {
    this.uid = uid;
    Stages.setDefaults(this);
  }

  @Override
  public String uid() {
    return uid;
  }

  /** Learns a model that has this estimator's uid. */
  abstract M learn(Session session, Dataset<Row> frame);

  @Override
  public M fit(Dataset<?> dataset) {
    Stages.requireBatch(
        dataset, "A fit reads its data several times, so give it a table and not a stream.");
    transformSchema(dataset.schema());
    Session session = Stages.session(dataset.sparkSession());
    M model = learn(session, dataset.toDF());
    model.fitted().report().warnings().forEach(session.progress()::warn);
    return copyValues(model, ParamMap.empty()).setParent(this);
  }

  @Override
  public E copy(ParamMap extra) {
    return defaultCopy(extra);
  }
}
