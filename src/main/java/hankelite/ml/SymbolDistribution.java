package hankelite.ml;

import hankelite.CaseOptions;
import hankelite.FitOptions;
import hankelite.HankeliteException;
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
import hankelite.internal.symbols.learn.CaseLearner;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.StringArrayParam;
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

  @Default("false")
  public BooleanParam durations() {
    return new BooleanParam(this, "durations", "whether to learn from the times of events too");
  }

  public SymbolDistribution setDurations(boolean value) {
    return Stages.with(this, durations(), value);
  }

  public StringArrayParam inputCols() {
    return new StringArrayParam(
        this, "inputCols", "attributes of events or of cases to learn from");
  }

  public SymbolDistribution setInputCols(String... value) {
    return Stages.with(this, inputCols(), value.clone());
  }

  public StringArrayParam end() {
    return new StringArrayParam(
        this, "end", "symbols that close a case; other cases are still open");
  }

  public SymbolDistribution setEnd(String... value) {
    return Stages.with(this, end(), value.clone());
  }

  private SymbolColumns asked() {
    return SymbolColumns.NONE.with(
        new CaseOptions(
            (Boolean) getOrDefault(durations()),
            Stages.names(this, inputCols()),
            Stages.names(this, end())));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    SymbolColumns events = SymbolFrames.events(this, asked(), schema);
    if (asked().options().hasContext() && events == null) {
      throw HankeliteException.usage(
          "durations and inputCols need one event a row. Set symbolCol and idCol.");
    }
    if (asked().options().durations() && events != null && events.time() == null) {
      throw HankeliteException.usage("durations needs the times of events. Set timeCol.");
    }
    return SymbolFrames.withScore(this, asked(), schema);
  }

  @Override
  SymbolDistributionModel learn(Session session, Dataset<Row> frame) {
    FitOptions.Builder options = Stages.options(this);
    Stages.ifSet(this, basisSize(), value -> options.basisSize((Integer) value));
    SymbolColumns events = SymbolFrames.events(this, asked(), frame.schema());
    String column = getOrDefault(events == null ? inputCol() : symbolCol());
    String source = "The column '" + column + "'";
    var model = new SymbolDistributionModel(uid());
    if (events == null) {
      return model.holding(
          CaseLearner.fit(ofSequences(session, frame), source, asked(), options.build()));
    }
    try (EventTable table = ofEvents(session, frame, events)) {
      return model.holding(
          CaseLearner.fit(table.unordered(Interval.ALL), source, events, options.build()));
    }
  }

  private EventTable ofEvents(Session session, Dataset<Row> frame, SymbolColumns names) {
    Dataset<Row> valid =
        Monitoring.isLenient(this)
            ? RowWise.valid(
                frame, LiveCases.roles(names, List.of(frame.columns())), LiveCases::symbol)
            : frame;
    return EventTable.read(Table.of(session, valid, names.reading()), names, null, List.of(), true);
  }

  private Partitioned<Sequences> ofSequences(Session session, Dataset<Row> frame) {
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

  private static @Nullable Sequences nextBlock(Iterator<Row> rows, String column) {
    if (!rows.hasNext()) {
      return null;
    }
    var block = new Sequences.Builder();
    while (rows.hasNext() && !block.isFull()) {
      block.add(Labels.ofSymbols(SymbolFrames.symbols(rows.next().get(0), column), Rules.CURRENT));
    }
    return block.build();
  }
}
