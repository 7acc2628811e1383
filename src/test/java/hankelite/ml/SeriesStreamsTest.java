package hankelite.ml;

import static hankelite.HankeliteException.Kind.USAGE;
import static hankelite.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.model.FittedSeries;
import hankelite.testing.Monitored;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class SeriesStreamsTest {
  private static final RowBlock ROWS = Monitored.rows();
  private static final List<String> LINES =
      IntStream.range(0, ROWS.size()).mapToObj(SeriesStreamsTest::line).toList();
  private Feed feed;

  @BeforeEach
  void open(@TempDir Path folder) {
    feed = new Feed(folder, "id string, t double, mode string, u string, y double, z double");
  }

  private static String line(int row) {
    double[][] numbers = ROWS.numbers();
    return "%s,%s,%s,%s,%s,%s"
        .formatted(
            ROWS.id(row),
            ROWS.time(row),
            ROWS.levels()[0][row],
            numbers[0][row],
            numbers[1][row],
            numbers[2][row]);
  }

  private static SeriesRegressionModel stage(FittedSeries model) {
    return new SeriesRegressionModel("series").holding(model);
  }

  private static List<String> shuffled(List<String> lines) {
    var copy = new ArrayList<>(lines);
    Collections.shuffle(copy, new Random(1));
    return copy;
  }

  private static double[] column(List<Row> rows, String name) {
    return rows.stream()
        .sorted(Comparator.comparingDouble(row -> row.getDouble(1)))
        .mapToDouble(row -> row.getAs(name) instanceof Number n ? n.doubleValue() : Double.NaN)
        .toArray();
  }

  @ParameterizedTest
  @EnumSource(names = {"WINDOW", "STATE_SPACE"})
  void aRestartedStreamGivesThePredictionsOfABatchAndTheScoresOfTheRunner(Monitored family)
      throws Exception {
    FittedSeries model = family.model();
    SeriesRegressionModel alarming = stage(model).setFalseAlarms(0.05);
    List<String> bad = List.of(LINES.get(5), "a,1e9,low,broken,1,1", "a,,low,1,1,1", "oops");

    var streamed =
        new ArrayList<>(feed.deliver(alarming::transform, shuffled(LINES.subList(0, 1500))));
    streamed.addAll(
        feed.deliver(
            alarming::transform, shuffled(Feed.join(bad, LINES.subList(1500, LINES.size())))));

    assertThat(feed.invalid()).isEqualTo(bad.size());
    Dataset<Row> table = feed.table(LINES);
    List<Row> predicted = stage(model).transform(table).collectAsList();
    for (String name : List.of("y_predicted", "z_lower", "z_upper")) {
      assertThat(column(streamed, name))
          .usingComparatorWithPrecision(1e-9)
          .containsExactly(column(predicted, name));
    }
    var runner = Monitored.runner(model, 0.05);
    var scores = new double[ROWS.size()];
    for (int row = 0; row < scores.length; row++) {
      Monitored.feed(runner, ROWS, row);
      scores[row] = runner.score();
    }
    assertThat(column(streamed, "score")).containsExactly(scores);
    assertThat(column(alarming.transform(table).collectAsList(), "score")).containsExactly(scores);
    assertThat(streamed.stream().filter(row -> row.<Integer>getAs("alarm") == 1))
        .isNotEmpty()
        .allMatch(row -> row.<Double>getAs("score") > model.calibration().threshold(0.05).value())
        .allMatch(row -> model.outputs().contains(row.<String>getAs("cause")));
  }

  @Test
  void aRestartedStreamTellsTheIncidentsOfATableWhenTheyOpenAndClose() throws Exception {
    SeriesRegressionModel stage =
        stage(Monitored.LINEAR.model()).setFalseAlarms(0.05).setIncidents(true);
    Dataset<Row> table = feed.table(LINES);
    Dataset<Row> whole = stage.transform(table);
    List<Row> closed = whole.where("end is not null").collectAsList();
    Row longest = Collections.max(closed, Comparator.comparingLong(row -> row.getAs("rows")));
    int cut =
        (int)
            LINES.stream()
                .filter(line -> Double.parseDouble(line.split(",")[1]) < longest.getDouble(2))
                .count();

    var told = new ArrayList<>(feed.deliver(stage::transform, LINES.subList(0, cut)));
    told.addAll(feed.deliver(stage::transform, LINES.subList(cut, LINES.size())));

    assertThat(whole.schema()).isEqualTo(stage.transformSchema(table.schema()));
    assertThat(longest.<Long>getAs("rows")).isGreaterThan(1);
    assertThat(told)
        .filteredOn(row -> !row.isNullAt(2))
        .containsExactlyInAnyOrderElementsOf(closed);
    assertThat(told.stream().filter(row -> row.isNullAt(2)).map(row -> row.get(1)))
        .containsExactlyInAnyOrderElementsOf(
            whole.collectAsList().stream().map(row -> row.get(1)).toList());
  }

  @Test
  void aThresholdOverridesTheRate() {
    SeriesRegressionModel stage = stage(Monitored.LINEAR.model()).setFalseAlarms(0.01);
    Dataset<Row> table = feed.table(LINES.subList(0, 100));
    double[] scores = column(stage.transform(table).collectAsList(), "score");
    double threshold = scores[50];

    double[] alarms =
        column(stage.setThreshold(threshold).transform(table).collectAsList(), "alarm");

    assertThat(alarms)
        .contains(0, 1)
        .containsExactly(Arrays.stream(scores).map(score -> score > threshold ? 1 : 0).toArray());
  }

  @Test
  void anotherModelFillsItsWindowAgain() throws Exception {
    SeriesRegressionModel newer = stage(Monitored.LINEAR.model());
    List<String> later = LINES.subList(20, 40);

    feed.deliver(stage(Monitored.WINDOW.model())::transform, LINES.subList(0, 20));

    assertThat(column(feed.deliver(newer::transform, later), "y_predicted"))
        .usingComparatorWithPrecision(1e-9)
        .containsExactly(column(newer.transform(feed.table(later)).collectAsList(), "y_predicted"));
  }

  @Test
  void aTableFailsAtAnInvalidRowOrSkipsOrKeepsIt() {
    SeriesRegressionModel stage = stage(Monitored.LINEAR.model());
    List<String> good = LINES.subList(0, 20);
    Dataset<Row> table = feed.table(Feed.join(good, List.of("a,90,low,broken,1,1")));
    List<Row> clean = stage.transform(feed.table(good)).collectAsList();

    assertThatThrownBy(() -> stage.transform(table)).hasStackTraceContaining("'broken'");
    assertThat(stage.setHandleInvalid("skip").transform(table).collectAsList()).isEqualTo(clean);
    Dataset<Row> kept = stage.setHandleInvalid("keep").transform(table);
    assertThat(kept.schema()).isEqualTo(stage.transformSchema(table.schema()));
    assertThat(kept.where("invalid is not null").first().<String>getAs("invalid"))
        .contains("id 'a'", "column 'u'", "'broken'");
  }

  @Test
  void freeRunsAndModelsWithoutNormalScoresAreRefused() throws Exception {
    FittedSeries model = Monitored.LINEAR.model();
    Dataset<Row> stream = feed.stream();

    assertRefused(USAGE, () -> stage(model).setSimulate(true).transform(stream), "free run");
    assertRefused(
        USAGE,
        () -> stage(model.withCalibration(null)).setFalseAlarms(0.01).transform(stream),
        "Fit it again");
  }
}
