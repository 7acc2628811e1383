package hankelite.internal.symbols;

import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.ModelKind;
import hankelite.internal.kind.Pipe;
import hankelite.internal.kind.Request;
import hankelite.internal.report.Html;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.Statistics;
import hankelite.internal.symbols.io.CasePipe;
import hankelite.internal.symbols.io.SymbolJobs;
import hankelite.internal.symbols.learn.SymbolStatistics;
import hankelite.internal.symbols.model.Drawing;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.SymbolModelJson;
import hankelite.internal.symbols.report.AutomatonSection;
import hankelite.internal.symbols.report.RankingSection;
import hankelite.internal.symbols.report.TimingSections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Models of symbols: weighted automata over strings and event logs. */
public final class SymbolKind implements ModelKind<FittedAutomaton> {
  @Override
  public String name() {
    return FittedAutomaton.KIND;
  }

  @Override
  public Set<String> flags() {
    return Set.of(
        "--per-step",
        "--next",
        "--reach",
        "--remaining",
        "--deadline",
        "--now",
        "--level",
        "--open",
        Detection.FLAG,
        "--format",
        "--symbol",
        "--keep-empty",
        "--solution",
        "--statistic",
        "--basis-size");
  }

  @Override
  public Map<String, Object> write(FittedAutomaton model) {
    return SymbolModelJson.write(model);
  }

  @Override
  public FittedAutomaton read(JsonValue json) {
    return SymbolModelJson.read(json);
  }

  @Override
  public Map<String, Object> describe(FittedAutomaton model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("symbols", model.alphabet().names());
    model.normal().ifPresent(normal -> json.put("normalCases", normal.cases()));
    json.put("input", model.columns());
    return json;
  }

  @Override
  public Statistics readStatistics(JsonValue header, Blobs blobs) {
    return SymbolStatistics.read(header, blobs);
  }

  @Override
  public Jobs jobs(FittedAutomaton model, Request request) {
    return new SymbolJobs(model, request);
  }

  @Override
  public Detection.Result follow(FittedAutomaton model, Detection asked, Pipe pipe) {
    return CasePipe.run(model, asked, pipe);
  }

  @Override
  public Html sections(FittedAutomaton model) {
    return Html.join(
        Stream.of(
            model.timing().map(timing -> TimingSections.of(model, timing)).orElse(Html.EMPTY),
            AutomatonSection.of(Drawing.of(model)),
            RankingSection.WITHOUT_INPUT));
  }

  @Override
  public Optional<String> dot(FittedAutomaton model) {
    return Optional.of(Drawing.of(model).dot());
  }
}
