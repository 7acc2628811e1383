package hankelite.internal.symbols.io;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.PrefixQuery;
import hankelite.internal.kind.Request;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.report.Measurement;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Storage;
import hankelite.internal.symbols.model.Drawing;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.PautomacFiles;
import hankelite.internal.symbols.model.PautomacScore;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolErrors;
import hankelite.internal.symbols.report.AlarmSection;
import hankelite.internal.symbols.report.AutomatonSection;
import hankelite.internal.symbols.report.SequenceSection;
import hankelite.internal.symbols.report.UnlikelyStepPass;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work of a model of symbols on files of sequences. */
public record SymbolJobs(FittedAutomaton model, Request request) implements Jobs {
  /** Opens the input, and hands its sequences to a job with that input. */
  private <R> R withSequences(BiFunction<Partitioned<Sequences>, SymbolInput, R> job) {
    try (SymbolInput data = input()) {
      Interval ends = request.period().interval(data.columns().time(), data.columns().reading());
      return job.apply(data.sequences(ends), data);
    }
  }

  SymbolInput input() {
    return new SymbolInput(
        request.session(),
        request.files(),
        columns(request.keys(), request.reading()),
        model.columns());
  }

  /** Returns what the user said about files of symbols. */
  public static SymbolColumns columns(Request.Keys keys, ReadOptions reading) {
    SymbolColumns.Format format =
        keys.format() == null ? null : SymbolColumns.Format.valueOf(keys.format());
    return new SymbolColumns(
        format, keys.id(), keys.symbol(), keys.time(), keys.keepEmpty(), reading);
  }

  @Override
  public List<String> predict(Consumer<Predictions> write) {
    return writeTable(
        sequences -> SymbolPredictions.of(model, sequences, request.perStep()),
        write,
        "Such a symbol gets a small probability.");
  }

  @Override
  public List<String> lookAhead(PrefixQuery asked, Consumer<Predictions> write) {
    return writeTable(
        PrefixTables.of(model, asked)::of, write, "What follows such a symbol is a rough guess.");
  }

  private List<String> writeTable(
      Function<Partitioned<Sequences>, Predictions> table,
      Consumer<Predictions> write,
      String aboutUnknownSymbols) {
    return withSequences(
        (sequences, data) -> {
          var unknown = new UnknownSymbols(model, sequences.engine().sideResults());
          data.withIds(write).accept(table.apply(unknown.watch(sequences)));
          unknown.tell(request.session().progress(), aboutUnknownSymbols);
          return List.of();
        });
  }

  @Override
  public Detection.Result detect(Detection asked, Detection.Tables wanted) {
    Consumer<Predictions> write = Objects.requireNonNull(wanted.rows(), "Cases have no incidents");
    return new SymbolDetection(model, request, asked).run(write);
  }

  @Override
  public Evaluation evaluate() {
    return withSequences(
        (sequences, data) ->
            SymbolErrors.evaluate(model, sequences, data.source(), contest(sequences)));
  }

  private @Nullable PautomacScore contest(Partitioned<Sequences> sequences) {
    String solution = request.solution();
    return solution == null
        ? null
        : PautomacScore.of(
            model,
            sequences,
            Storage.read(request.session(), solution, PautomacFiles::solution),
            Redaction.of(solution));
  }

  @Override
  public Measurement measure() {
    return withSequences(
        (sequences, data) ->
            new Measurement(
                SymbolErrors.evaluate(model, sequences, data.source(), null),
                Html.join(
                    Stream.of(
                        AutomatonSection.of(Drawing.of(model)),
                        AlarmSection.of(model, sequences),
                        SequenceSection.of(
                            sequences.fold("ranking", new UnlikelyStepPass(model))))),
                List.of()));
  }
}
