package hankelite.ml;

import static hankelite.ml.StoredWork.EVENTS;
import static hankelite.ml.StoredWork.EVENTS_BEFORE;
import static hankelite.ml.StoredWork.ROWS_BEFORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import hankelite.model.CaseRunner;
import hankelite.model.SeriesModel;
import hankelite.model.SymbolModel;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stages, states and checkpoints that release 0.2.0 stored open, and go on. */
@Tag("slow")
class StoredWorkTest {
  private static final Path STORED = Path.of("src/test/resources/promises/v2/stored");

  /**
   * An old state lacks what an id has learned of itself, so its scores of about 1 may be this far
   * off.
   */
  private static final double MIGRATED_SCORE = 0.2;

  @TempDir Path folder;

  @BeforeEach
  void startSpark() {
    TestSpark.spark();
  }

  private static String path(String name) {
    return STORED.resolve(name).toAbsolutePath().toString();
  }

  private static Transformer model(String stage) {
    String path = path(stage + "/model");
    return switch (stage) {
      case "cases" -> SymbolDistributionModel.load(path);
      case "examples" -> ExampleRegressionModel.load(path);
      case "forecast" -> ForecasterModel.load(path);
      default -> SeriesRegressionModel.load(path);
    };
  }

  private static Map<String, String> settings(Params stage) {
    return Arrays.stream(stage.params())
        .filter(stage::isSet)
        .collect(
            Collectors.toMap(
                param -> param.name(),
                param -> Arrays.deepToString(new Object[] {stage.getOrDefault(param)})));
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "window", "state-space", "cases", "examples", "forecast"})
  void anEstimatorKeepsItsSettings(String stage) {
    String path = path(stage + "/estimator");
    Params opened =
        switch (stage) {
          case "cases" -> SymbolDistribution.load(path);
          case "examples" -> ExampleRegression.load(path);
          case "forecast" -> Forecaster.load(path);
          default -> SeriesRegression.load(path);
        };

    assertThat(settings(opened))
        .isNotEmpty()
        .isEqualTo(settings(StoredWork.estimators().get(stage)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "window", "state-space", "cases", "examples"})
  void aModelGivesTheRowsThatItDid(String stage) throws IOException {
    assertAsStored(model(stage).transform(StoredWork.rowsFor(stage, false)), stage);
  }

  /** Its values may change, since a blend has replaced the contest that made them. */
  @Test
  void aModelOfForecastsStaysWithinTheBandsThatItGave() throws IOException {
    List<String> stored = Files.readAllLines(STORED.resolve("forecast/last-rows.jsonl"));
    List<String> rows =
        StoredWork.lastRows(model("forecast").transform(StoredWork.rowsFor("forecast", false)));
    assertThat(rows).hasSameSizeAs(stored);
    var json = new ObjectMapper();
    for (int row = 0; row < stored.size(); row++) {
      var then = (ObjectNode) json.readTree(stored.get(row));
      JsonNode now = json.readTree(rows.get(row));
      assertThat(now.get("y_predicted").asDouble())
          .isBetween(then.get("y_lower").asDouble(), then.get("y_upper").asDouble());
      assertHolds(now, then.retain("id", "t", "origin", "lead"));
    }
  }

  @Test
  void aPipelineFitsAndItsModelGivesTheRowsThatItDid() throws IOException {
    Dataset<Row> live = StoredWork.rowsFor("linear", false);
    assertAsStored(PipelineModel.load(path("pipeline/model")).transform(live), "linear");

    PipelineModel again =
        Pipeline.load(path("pipeline/estimator")).fit(StoredWork.rowsFor("linear", true));
    assertThat(again.transform(live).selectExpr("std(y - y_predicted) / std(y)").first().get(0))
        .isInstanceOfSatisfying(Double.class, share -> assertThat(share).isLessThan(0.5));
  }

  @Test
  void theEvaluatorReadsTheColumnThatItDid() {
    Dataset<Row> scored = model("cases").transform(StoredWork.rowsFor("cases", false));

    assertThat(
            PerplexityEvaluator.load(path("evaluator"))
                .evaluate(scored.withColumnRenamed("score", "scored")))
        .isEqualTo(new PerplexityEvaluator().evaluate(scored), within(1e-12));
  }

  private static void assertAsStored(Dataset<Row> results, String stage) throws IOException {
    List<String> stored = Files.readAllLines(STORED.resolve(stage + "/last-rows.jsonl"));
    List<String> rows = StoredWork.lastRows(results);
    assertThat(rows).isNotEmpty().hasSameSizeAs(stored);
    var json = new ObjectMapper();
    for (int row = 0; row < stored.size(); row++) {
      assertHolds(json.readTree(rows.get(row)), promised(stored.get(row), stage));
    }
  }

  /** The score of a series has another formula now, and a row that had none may have one. */
  private static JsonNode promised(String row, String stage) throws IOException {
    var stored = (ObjectNode) new ObjectMapper().readTree(row);
    return StoredWork.FAMILIES.contains(stage) ? stored.without("score") : stored;
  }

  /** A later release may add fields. */
  private static void assertHolds(JsonNode actual, JsonNode stored) {
    if (stored.isObject()) {
      stored.properties().forEach(own -> assertHolds(actual.path(own.getKey()), own.getValue()));
    } else if (stored.isArray()) {
      assertThat(actual).hasSameSizeAs(stored);
      for (int item = 0; item < stored.size(); item++) {
        assertHolds(actual.get(item), stored.get(item));
      }
    } else if (stored.isNumber()) {
      assertThat(actual.asDouble(Double.NaN)).isCloseTo(stored.asDouble(), within(1e-8));
    } else {
      assertThat(actual.toString()).isEqualTo(stored.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "window", "state-space"})
  void aRunnerOfSeriesGoesOnAsIfUnbrokenEvenWithItsModelSavedAgain(String family)
      throws IOException {
    Path copy = folder.resolve("model.json");
    ModelFiles.save(ModelFiles.load(STORED.resolve(family + "/model/model.json")), copy);
    var model = (SeriesModel) ModelFiles.load(copy);
    SeriesRunner unbroken = SeriesRunner.of(model, 0.05);
    SeriesRunner resumed = SeriesRunner.of(model, 0.05);
    List<String> rows = StoredWork.of("p0", StoredWork.live());
    rows.subList(0, ROWS_BEFORE / 2).forEach(row -> StoredWork.read(unbroken, row));

    resumed.restore(Files.readAllBytes(STORED.resolve(family + "/runner.state")));

    for (String row : rows.subList(ROWS_BEFORE / 2, rows.size())) {
      double[] told = StoredWork.read(resumed, row);
      double[] expected = StoredWork.read(unbroken, row);
      assertThat(told[0]).isCloseTo(expected[0], within(1e-9));
      assertThat(told[1]).isCloseTo(expected[1], within(MIGRATED_SCORE));
    }
  }

  @Test
  void aRunnerOfCasesGoesOnAsIfUnbroken() throws IOException {
    var model = (SymbolModel) ModelFiles.load(STORED.resolve("cases/model/model.json"));
    CaseRunner unbroken = model.runner();
    CaseRunner resumed = model.runner();
    StoredWork.of("a", EVENTS.subList(0, EVENTS_BEFORE))
        .forEach(line -> unbroken.read(StoredWork.event(line)));

    resumed.restore(Files.readAllBytes(STORED.resolve("cases/runner.state")));

    for (String event : List.of("check", "pay")) {
      assertThat(resumed.read(event).logProbability())
          .isCloseTo(unbroken.read(event).logProbability(), within(1e-9));
      assertThat(resumed.alarm(0.05).score()).isCloseTo(unbroken.alarm(0.05).score(), within(1e-9));
    }
    assertThat(resumed.length()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "window", "state-space", "cases"})
  void aStreamGoesOnFromItsCheckpointAsIfUnbroken(String stage) throws Exception {
    Path home = STORED.resolve(stage);
    for (Path file : StoredWork.files(home.resolve("checkpoint"))) {
      Path copy = folder.resolve(home.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
    Path log = folder.resolve("checkpoint/sources/0/0");
    Files.writeString(log, Files.readString(log).replace(StoredWork.FOLDER, folder + "/earlier"));
    boolean cases = stage.equals("cases");
    List<String> lines = cases ? EVENTS : StoredWork.live();
    int before = cases ? EVENTS_BEFORE : ROWS_BEFORE;
    var feed = new Feed(folder, cases ? Orders.EVENTS : StoredWork.PLANT);
    Transformer model = model(stage);

    List<Row> resumed = feed.deliver(model::transform, lines.subList(before, lines.size()));

    assertThat(resumed).hasSize(lines.size() - before);
    List<Row> unbroken = model.transform(feed.table(lines)).collectAsList();
    var json = new ObjectMapper();
    for (Row row : resumed) {
      Row twin =
          unbroken.stream()
              .filter(other -> other.get(0).equals(row.get(0)) && other.get(1).equals(row.get(1)))
              .findFirst()
              .orElseThrow();

      assertThat(row.<Object>getAs("score")).isNotNull();
      if (!cases) {
        assertThat(row.<Double>getAs("score"))
            .isCloseTo(twin.getAs("score"), within(MIGRATED_SCORE));
      }
      assertHolds(json.readTree(row.json()), promised(twin.json(), stage));
    }
  }
}
