package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.io.tables.Table;
import java.util.List;
import org.apache.spark.ml.evaluation.Evaluator;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/**
 * The perplexity for each step, ends included, of what a {@link SymbolDistributionModel} scored.
 */
public final class PerplexityEvaluator extends Evaluator
    implements ScoreParams<PerplexityEvaluator>, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  public PerplexityEvaluator() {
    this(Stages.uid(PerplexityEvaluator.class));
  }

  public PerplexityEvaluator(String uid) {
    this.uid = uid;
    Stages.setDefaults(this);
  }

  public static MLReader<PerplexityEvaluator> read() {
    return new StageReader<>(PerplexityEvaluator.class, PerplexityEvaluator::new);
  }

  public static PerplexityEvaluator load(String path) {
    return read().load(path);
  }

  @Override
  public String uid() {
    return uid;
  }

  @Override
  public double evaluate(Dataset<?> dataset) {
    Stages.requireBatch(
        dataset,
        "A perplexity covers all the rows, so give the evaluator a table and not a stream.");
    var score = Table.column(dataset, getOrDefault(scoreCol()));
    var logProbability = score.getField("log_probability");
    boolean ofEvents =
        Stages.typeOf(dataset.schema(), getOrDefault(scoreCol())) instanceof StructType fields
            && !List.of(fields.fieldNames()).contains("length");
    Row sums =
        dataset
            .agg(
                functions.sum(logProbability),
                ofEvents
                    ? functions.count(logProbability)
                    : functions.sum(score.getField("length").plus(1)))
            .first();
    if (sums.isNullAt(0)) {
      throw HankeliteException.badData("No sequence has a score. Give the evaluator some rows.");
    }
    return Math.exp(-sums.getDouble(0) / sums.getLong(1));
  }

  @Override
  public boolean isLargerBetter() {
    return false;
  }

  @Override
  public PerplexityEvaluator copy(ParamMap extra) {
    return defaultCopy(extra);
  }
}
