package hankelite.internal.series;

import hankelite.internal.kind.Detection;
import hankelite.internal.kind.Jobs;
import hankelite.internal.kind.ModelKind;
import hankelite.internal.kind.Pipe;
import hankelite.internal.kind.Request;
import hankelite.internal.report.Html;
import hankelite.internal.report.PredictionSection;
import hankelite.internal.series.export.LinearExport;
import hankelite.internal.series.export.PythonExport;
import hankelite.internal.series.export.ResponseSection;
import hankelite.internal.series.io.SeriesJobs;
import hankelite.internal.series.io.SeriesPipe;
import hankelite.internal.series.learn.SeriesSumsJson;
import hankelite.internal.series.learn.WindowStatistics;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesModelJson;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.Statistics;
import hankelite.internal.store.SumsCodec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Models of series: long records with one row for each time step. */
public final class SeriesKind implements ModelKind<FittedSeries> {
  @Override
  public String name() {
    return FittedSeries.KIND;
  }

  @Override
  public Set<String> flags() {
    return Set.of(
        "--simulate",
        "--gamma",
        "--family",
        "--ridge",
        "--recovery",
        "--incidents",
        Detection.FLAG);
  }

  @Override
  public Map<String, Object> write(FittedSeries model) {
    return SeriesModelJson.write(model);
  }

  @Override
  public FittedSeries read(JsonValue json) {
    return SeriesModelJson.read(json);
  }

  @Override
  public Map<String, Object> describe(FittedSeries model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("window", model.window());
    json.put("columns", model.columns());
    return json;
  }

  @Override
  public Statistics readStatistics(JsonValue header, Blobs blobs) {
    return new WindowStatistics(SeriesSumsJson.read(header, new SumsCodec(blobs)));
  }

  @Override
  public Html sections(FittedSeries model) {
    return Html.join(Stream.of(PredictionSection.WITHOUT_INPUT, ResponseSection.of(model)));
  }

  @Override
  public Optional<String> export(
      FittedSeries model, ExportFormat format, Map<String, String> at, Consumer<String> warn) {
    return Optional.of(
        format == ExportFormat.LINEAR
            ? LinearExport.json(model, at, warn)
            : PythonExport.module(model));
  }

  @Override
  public Detection.Result follow(FittedSeries model, Detection asked, Pipe pipe) {
    return SeriesPipe.run(model, asked, pipe);
  }

  @Override
  public Jobs jobs(FittedSeries model, Request request) {
    return SeriesJobs.open(model, request);
  }
}
