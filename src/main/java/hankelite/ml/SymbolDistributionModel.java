package hankelite.ml;

import hankelite.internal.io.streams.ById;
import hankelite.internal.io.streams.InvalidRows.Policy;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.io.tables.Table;
import hankelite.internal.symbols.io.CaseScores;
import hankelite.internal.symbols.io.LiveCases;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.model.SymbolModel;
import java.util.List;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Adds a struct of scores to each sequence, or to each event of a case. The data frame may be a
 * stream.
 */
public final class SymbolDistributionModel
    extends HankeliteModel<SymbolDistributionModel, SymbolModel>
    implements SymbolParams<SymbolDistributionModel> {

  private static final long serialVersionUID = 1;

  /** For Spark Connect's own use: it lists only stages with such a constructor. */
  public SymbolDistributionModel() {
    this(Stages.uid(SymbolDistribution.class));
  }

  /** For Spark's own use, when it loads or copies a stage. */
  public SymbolDistributionModel(String uid) {
    super(uid, SymbolModel.class);
  }

  public static MLReader<SymbolDistributionModel> read() {
    return reader(SymbolDistributionModel.class, SymbolDistributionModel::new);
  }

  public static SymbolDistributionModel load(String path) {
    return read().load(path);
  }

  /** Returns a stage that runs a model file of the commands. */
  public static SymbolDistributionModel fromFile(String path) {
    return new SymbolDistributionModel().holdingFile(SparkSession.active(), path);
  }

  private FittedAutomaton automaton() {
    return (FittedAutomaton) fitted();
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return SymbolFrames.withScore(this, automaton().columns(), schema);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    String output = getOrDefault(scoreCol());
    StructType schema = transformSchema(dataset.schema());

    Policy policy = Monitoring.policy(this, dataset);
    SymbolColumns events = SymbolFrames.events(this, automaton().columns(), dataset.schema());
    CaseScores scores = new CaseScores(automaton(), SymbolFrames.questions(this, events));
    if (events != null) {
      var cases = new LiveCases(scores, LiveCases.roles(events, List.of(dataset.columns())));
      StructType added = new StructType().add(schema.apply(output));
      String time = events.time();
      boolean newestFirst =
          !dataset.isStreaming()
              && time != null
              && Table.of(Stages.session(dataset.sparkSession()), dataset.toDF(), events.reading())
                  .timeline(events.id(), time)
                  .reversesTies();
      return ById.follow(dataset, cases, added, policy, Monitoring.timeout(this), newestFirst);
    }
    String input = getOrDefault(inputCol());
    return RowWise.adding(
        dataset,
        input,
        schema.apply(output),
        cell -> cell == null ? null : scores.ofSequence(SymbolFrames.symbols(cell, input)),
        policy);
  }
}
