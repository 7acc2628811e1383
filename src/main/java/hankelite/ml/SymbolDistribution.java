package hankelite.ml;

import hankelite.FitOptions;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.streams.RowWise;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.io.EventTable;
import hankelite.internal.symbols.io.LiveCases;
import hankelite.internal.symbols.learn.SymbolLearner;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.SymbolColumns;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Learns a weighted automaton from rows of sequences or events, as {@code fit symbols} does. */
public final class SymbolDistribution
    extends HankeliteEstimator<SymbolDistribution, SymbolDistributionModel>
    implements SymbolParams<SymbolDistribution>,
        TimeParams<SymbolDistribution>,
        FitParams<SymbolDistribution> {
  private static final long serialVersionUID = 1;

  public SymbolDistribution() {
    this(Stages.uid(SymbolDistribution.class));
  }

  public SymbolDistribution(String uid) {
    super(uid);
  }

  public static MLReader<SymbolDistribution> read() {
    return new StageReader<>(SymbolDistribution.class, SymbolDistribution::new);
  }

  public static SymbolDistribution load(String path) {
    return read().load(path);
  }

  public IntParam basisSize() {
    return new IntParam(this, "basisSize", "number of prefixes and of suffixes");
  }

  public SymbolDistribution setBasisSize(int value) {
    return Stages.with(this, basisSize(), value);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return SymbolFrames.withScore(this, SymbolColumns.NONE, schema);
  }

  @Override
  SymbolDistributionModel learn(Session session, Dataset<Row> frame) {
    FitOptions.Builder options = Stages.options(this);
    Stages.ifSet(this, basisSize(), value -> options.basisSize((Integer) value));
    SymbolColumns events = SymbolFrames.events(this, SymbolColumns.NONE, frame.schema());
    String column = getOrDefault(events == null ? inputCol() : symbolCol());
    String source = "The column '" + column + "'";
    var model = new SymbolDistributionModel(uid());
    if (events == null) {
      return model.holding(
          SymbolLearner.fit(
              ofSequences(session, frame), source, SymbolColumns.NONE, options.build()));
    }
    try (EventTable table = ofEvents(session, frame, events)) {
      return model.holding(
          SymbolLearner.fit(table.counts(Interval.ALL), source, events, options.build()));
    }
  }

  private EventTable ofEvents(Session session, Dataset<Row> frame, SymbolColumns names) {
    Dataset<Row> valid =
        Monitoring.isLenient(this)
            ? RowWise.valid(frame, LiveCases.roles(names), LiveCases::symbol)
            : frame;
    return EventTable.read(Table.of(session, valid, names.reading()), names, null, List.of(), true);
  }

  private Partitioned<StringCounts> ofSequences(Session session, Dataset<Row> frame) {
    String column = getOrDefault(inputCol());
    Dataset<Row> sequences = frame.select(Table.column(frame, column));
    if (Monitoring.isLenient(this)) {
      sequences = RowWise.valid(sequences, column, cell -> SymbolFrames.symbols(cell, column));
    }
    return session
        .sparkEngine()
        .wrap(sequences.toJavaRDD())
        .transform((partition, rows) -> Iterators.from(() -> nextBlock(rows, column)));
  }

  private static @Nullable StringCounts nextBlock(Iterator<Row> rows, String column) {
    if (!rows.hasNext()) {
      return null;
    }
    var block = new Sequences.Builder();
    while (rows.hasNext() && !block.isFull()) {
      block.add(Labels.ofSymbols(SymbolFrames.symbols(rows.next().get(0), column), Rules.CURRENT));
    }
    return block.build().counts();
  }
}
