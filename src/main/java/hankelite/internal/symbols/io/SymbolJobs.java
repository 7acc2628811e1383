package hankelite.internal.symbols.io;

import hankelite.CaseOptions;
import hankelite.HankeliteException;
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
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Storage;
import hankelite.internal.symbols.model.Drawing;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.PautomacFiles;
import hankelite.internal.symbols.model.PautomacScore;
import hankelite.internal.symbols.model.Remaining;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolErrors;
import hankelite.internal.symbols.report.AutomatonSection;
import hankelite.internal.symbols.report.RankingSection;
import hankelite.internal.symbols.report.TimingSections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work of a model of symbols on files of sequences. */
public record SymbolJobs(FittedAutomaton model, Request request) implements Jobs {
  /** Opens the input, and hands its sequences to a job with that input. */
  private <R> R withSequences(BiFunction<Partitioned<Sequences>, SymbolInput, R> job) {
    try (SymbolInput data = input(/* withContext= */ true)) {
      Interval ends = request.period().interval(data.columns().time(), data.columns().reading());
      return job.apply(data.sequences(ends), data);
    }
  }

  /** Opens the input. Without the context, it need not have the model's inputs. */
  SymbolInput input(boolean withContext) {
    return new SymbolInput(
        request.session(),
        request.files(),
        columns(request.keys(), request.reading()),
        withContext ? model.columns() : model.columns().with(CaseOptions.NONE));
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
        (sequences, data) -> SymbolPredictions.of(model, sequences, request.perStep()),
        write,
        "Such a symbol gets a small probability.");
  }

  @Override
  public List<String> lookAhead(PrefixQuery asked, Consumer<Predictions> write) {
    if (asked.remaining()) {
      model.timingOrRefuse();
    }
    return writeTable(
        (sequences, data) ->
            PrefixTables.of(model, asked, asked.remaining() ? remaining(data) : null).of(sequences),
        write,
        "What follows such a symbol is a rough guess.");
  }

  private Remaining remaining(SymbolInput data) {
    if (!data.columns().options().durations()) {
      throw HankeliteException.usage("Durations need events with times, in a table or an XES log.");
    }
    String now = request.timing().now();
    String deadline = request.timing().deadline();
    if (deadline != null && deadline.strip().matches("[\\d.]+")) {
      request
          .session()
          .progress()
          .note("--deadline has no unit, such as d or h, so it counts seconds.");
    }
    return new Remaining(
        request.forecasting().level(),
        Remaining.deadline(deadline, "--deadline"),
        now == null ? null : data.now(now));
  }

  private List<String> writeTable(
      BiFunction<Partitioned<Sequences>, SymbolInput, Predictions> table,
      Consumer<Predictions> write,
      String aboutUnknownSymbols) {
    return withSequences(
        (sequences, data) -> {
          var unknown = Unfamiliar.of(model, sequences);
          data.withIds(write).accept(table.apply(unknown.watch(sequences), data));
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
    return withSequences((sequences, data) -> evaluate(sequences, data, contest(sequences)));
  }

  private Evaluation evaluate(
      Partitioned<Sequences> sequences, SymbolInput data, @Nullable PautomacScore contest) {
    double level = request.forecasting().level();
    Limits.requireLevel(level);
    var unfamiliar = Unfamiliar.of(model, sequences);
    return SymbolErrors.evaluate(
        model, unfamiliar.watch(sequences), data.source(), contest, level, unfamiliar::figures);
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
                evaluate(sequences, data, null),
                Html.join(
                    Stream.of(
                        timing(sequences, data),
                        RankingSection.of(model, sequences),
                        AutomatonSection.of(Drawing.of(model)))),
                List.of()));
  }

  private Html timing(Partitioned<Sequences> sequences, SymbolInput data) {
    if (!request.timing().equals(Request.Timing.NONE)) {
      model.timingOrRefuse();
    } else if (!data.columns().options().durations()) {
      return Html.EMPTY;
    }
    return TimingSections.of(model, sequences, remaining(data));
  }
}
