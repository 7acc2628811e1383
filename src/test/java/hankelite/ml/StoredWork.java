package hankelite.ml;

import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import hankelite.model.CaseRunner;
import hankelite.model.SeriesModel;
import hankelite.model.SymbolModel;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/**
 * What users store through the API: stages, runners' states and checkpoints. Run with a release's
 * classes, {@link #main} writes that release's fixtures, which {@link StoredWorkTest} opens.
 */
final class StoredWork {
  static final String PLANT = "id string, t timestamp, u double, mode string, y double";
  static final List<String> FAMILIES = List.of("linear", "window", "state-space");

  /** The rows of {@link #live} and the events of {@link #EVENTS} that come before a break. */
  static final int ROWS_BEFORE = 100;

  static final int EVENTS_BEFORE = 4;
  static final List<String> EVENTS =
      List.of("a,0,open", "b,0,open", "a,1,check", "a,2,check", "b,1,drop", "a,3,check", "a,4,pay");

  /** Stands in a stored checkpoint for the folder that held it. */
  static final String FOLDER = "{folder}";

  private StoredWork() {}

  /** Returns the rows of two plants, in order of time. */
  static List<String> plant(long seed, int rows) {
    var random = new Random(seed);
    var lines = new ArrayList<String>();
    var level = new double[2];
    for (int row = 0; row < rows; row++) {
      int id = row % 2;
      double u = random.nextDouble(-1, 1);
      boolean full = random.nextBoolean();
      level[id] = 0.7 * level[id] + (full ? 1.5 : 0.5) * u + 0.02 * random.nextDouble(-1, 1);
      Instant time = Instant.parse("2026-01-01T00:00:00Z").plusSeconds(60L * (row / 2));
      lines.add("p%d,%s,%s,%s,%s".formatted(id, time, u, full ? "full" : "eco", level[id]));
    }
    return lines;
  }

  static List<String> live() {
    return plant(2, ROWS_BEFORE + 20);
  }

  static Dataset<Row> table(String schema, List<String> lines) {
    return new Feed(Path.of("unused"), schema).table(lines);
  }

  /** Returns rows of the kind that a stage of {@link #estimators} reads. */
  static Dataset<Row> rowsFor(String stage, boolean training) {
    return switch (stage) {
      case "cases" -> training ? Orders.events(Orders.cases(1, 300)) : table(Orders.EVENTS, EVENTS);
      case "examples" ->
          TestSpark.spark()
              .range(0, training ? 300 : 5, 1, 1)
              .selectExpr("transform(sequence(1, 1 + id % 5), i -> hash(id, i) / 2e9) as x")
              .selectExpr("x", "aggregate(x, 0d, (sum, next) -> sum / 2 + next) as y");
      default -> table(PLANT, training ? plant(1, 1200) : live());
    };
  }

  /** Returns an estimator of each kind, with settings that are not the defaults. */
  static Map<String, Estimator<?>> estimators() {
    var stages = new LinkedHashMap<String, Estimator<?>>();
    for (String family : FAMILIES) {
      stages.put(family, series(family));
    }
    stages.put(
        "cases",
        Orders.eventLearner().setFalseAlarms(0.05).setNext(2).setReach("pay").setOpen(true));
    stages.put(
        "examples",
        new ExampleRegression()
            .setFeaturesCol("x")
            .setLabelCol("y")
            .setPredictionCol("guess")
            .setStates(2)
            .setConstant(true)
            .setBasisLength(1)
            .setRefine(false));
    stages.put(
        "forecast",
        new Forecaster()
            .setIdCol("id")
            .setTimeCol("t")
            .setLabelCols("y")
            .setSteps(2)
            .setSeason(4)
            .setZone("Europe/Berlin")
            .setLevel(0.8));
    return stages;
  }

  private static SeriesRegression series(String family) {
    var stage =
        new SeriesRegression()
            .setIdCol("id")
            .setTimeCol("t")
            .setInputCols("u", "mode")
            .setLabelCols("y")
            .setFamily(family)
            .setSeed(3)
            .setFalseAlarms(0.05)
            .setStateTimeout("30d");
    return family.equals("state-space") ? stage.setStates(2) : stage.setWindow(2);
  }

  /** Gives a runner one line of {@link #plant}, and returns all that it tells of it. */
  static double[] read(SeriesRunner runner, String line) {
    String[] cells = line.split(",", -1);
    runner.read(
        (double) Instant.parse(cells[1]).getEpochSecond(),
        new double[] {Double.parseDouble(cells[2]), Double.parseDouble(cells[4])},
        new String[] {cells[3]});
    return new double[] {runner.prediction(0), runner.score()};
  }

  /** Returns the lines of one id. */
  static List<String> of(String id, List<String> lines) {
    return lines.stream().filter(line -> line.startsWith(id + ",")).toList();
  }

  static String event(String line) {
    return line.substring(line.lastIndexOf(',') + 1);
  }

  /** Returns some of a table's rows as JSON, with times in UTC wherever the tests run. */
  static List<String> lastRows(Dataset<Row> table) {
    List<String> rows =
        table
            .selectExpr("to_json(struct(*), map('timeZone', 'UTC'))")
            .as(Encoders.STRING())
            .collectAsList();
    return rows.stream().sorted().skip(Math.max(0, rows.size() - 7)).toList();
  }

  /** Writes the fixtures into the folder that is named. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]).toAbsolutePath();
    TestSpark.spark();
    for (var stage : estimators().entrySet()) {
      Path home = folder.resolve(stage.getKey());
      Transformer model = stage.getValue().fit(rowsFor(stage.getKey(), true));
      ((MLWritable) stage.getValue()).save(home.resolve("estimator").toString());
      ((MLWritable) model).save(home.resolve("model").toString());
      if (model instanceof SeriesRegressionModel) {
        var runner =
            SeriesRunner.of((SeriesModel) ModelFiles.load(home.resolve("model/model.json")), 0.05);
        of("p0", live().subList(0, ROWS_BEFORE)).forEach(line -> read(runner, line));
        Files.write(home.resolve("runner.state"), runner.save());
        checkpoint(home, model, PLANT, live().subList(0, ROWS_BEFORE));
      } else if (model instanceof SymbolDistributionModel) {
        CaseRunner runner =
            ((SymbolModel) ModelFiles.load(home.resolve("model/model.json"))).runner();
        of("a", EVENTS.subList(0, EVENTS_BEFORE)).forEach(line -> runner.read(event(line)));
        Files.write(home.resolve("runner.state"), runner.save());
        checkpoint(home, model, Orders.EVENTS, EVENTS.subList(0, EVENTS_BEFORE));
      }
      Dataset<Row> results = model.transform(rowsFor(stage.getKey(), false));
      Files.write(home.resolve("last-rows.jsonl"), lastRows(results));
    }
    new PerplexityEvaluator().setScoreCol("scored").save(folder.resolve("evaluator").toString());
    var pipeline = new Pipeline().setStages(new PipelineStage[] {series("linear")});
    pipeline.save(folder.resolve("pipeline/estimator").toString());
    pipeline.fit(rowsFor("linear", true)).save(folder.resolve("pipeline/model").toString());
    for (Path file : files(folder)) {
      if (file.getFileName().toString().startsWith(".")) {
        Files.delete(file);
      }
    }
    TestSpark.spark().stop();
  }

  private static void checkpoint(Path home, Transformer model, String schema, List<String> lines)
      throws Exception {
    new Feed(home, schema).deliver(model::transform, lines);
    Files.delete(home.resolve("inbox/0.csv"));
    Files.delete(home.resolve("inbox"));
    Path log = home.resolve("checkpoint/sources/0/0");
    // Spark ignores files that are much older than the last it saw, so that one loses its time too.
    Files.writeString(
        log,
        Files.readString(log)
            .replace(home.toString(), FOLDER)
            .replaceFirst("(\"timestamp\":)\\d+", "$10"));
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
