package hankelite.ml;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.Refusals;
import hankelite.testing.TestSpark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times and ids in data frames and streams. */
@Tag("slow")
class StageTimesTest {
  private static final String ZONE = "spark.sql.session.timeZone";

  @TempDir Path folder;

  @AfterEach
  void restoreZone() {
    TestSpark.spark().conf().unset(ZONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "Asia/Tokyo"})
  void forecastsOfSeveralIdsFollowTheDatasClockWhateverTheSessions(String session) {
    TestSpark.spark().conf().set(ZONE, session);
    Dataset<Row> sales =
        TestSpark.spark()
            .sql(
                "select int(id % 2) store, 'tea' item, rand(1) y,"
                    + " to_timestamp(concat(date_add(date'2025-01-01', int(id div 2)), ' 00:00:00"
                    + " Europe/Berlin')) t from range(596)");
    ForecasterModel model =
        new Forecaster()
            .setIdCol("store,item")
            .setTimeCol("t")
            .setLabelCols("y")
            .setSteps(2)
            .fit(sales);
    Dataset<Row> forecasts = model.transform(sales);
    assertThat(forecasts.schema()).isEqualTo(model.transformSchema(sales.schema()));
    Row last = forecasts.collectAsList().get(3);
    assertThat(List.of(last.get(0), last.get(1), last.getTimestamp(2).toInstant()))
        .containsExactly(1, "tea", Instant.parse("2025-10-26T23:00:00Z"));
  }

  @Test
  void aStageTakesThePatternOfItsTimes() {
    Dataset<Row> sales =
        TestSpark.spark()
            .sql("select 201901 + id div 12 * 100 + id % 12 t, rand(1) y from range(72)");
    Forecaster learner = new Forecaster().setTimeCol("t").setLabelCols("y").setSteps(1);
    Refusals.assertBadData(() -> learner.fit(sales), "timeFormat", "yyyyMM");
    assertThat(learner.setTimeFormat("yyyyMM").fit(sales).transform(sales).first().getLong(0))
        .isEqualTo(202501);
  }

  private static List<String> minutes(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            row -> "a,1,2025-01-01,%s,%s".formatted(LocalTime.MIN.plusMinutes(row), Math.sin(row)))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999-12-31", "2052-01-01", "1970-01-01"})
  void aStrayTimeDoesNotSilenceItsId(String date) throws Exception {
    var feed = new Feed(folder, "site string, unit int, date date, clock string, y double");
    SeriesRegressionModel model =
        new SeriesRegression()
            .setIdCol("site,unit")
            .setTimeCol("date,clock")
            .setLabelCols("y")
            .setFamily("linear")
            .setWindow(2)
            .fit(feed.table(minutes(0, 200)));
    feed.deliver(model::transform, Feed.join(minutes(0, 20), List.of("a,1," + date + ",00:00,0")));
    assertThat(feed.invalid()).isEqualTo(date.startsWith("2") ? 0 : 1);
    List<Row> later = feed.deliver(model::transform, minutes(20, 40));
    assertThat(later).hasSize(20);
    assertThat(later.subList(date.startsWith("2") ? 2 : 0, 20))
        .noneMatch(row -> row.getAs("y_predicted") == null);
    assertThat(feed.deliver(model::transform, minutes(5, 6))).isEmpty();
  }

  private static List<String> events(List<Row> rows, String id) {
    return rows.stream()
        .filter(row -> row.getString(0).equals(id) && !row.isNullAt(2))
        .sorted(Comparator.comparing(row -> row.getStruct(3).<Number>getAs("position").longValue()))
        .map(row -> row.getString(2))
        .toList();
  }

  @Test
  void aStreamsTiesKeepTheOrderOfTheirFiles() throws Exception {
    SymbolDistributionModel model = Orders.eventLearner().fit(Orders.events(Orders.cases(1, 100)));
    var feed = new Feed(folder, Orders.EVENTS);
    feed.stream();
    Path first = Files.write(folder.resolve("inbox/z.csv"), List.of("c,5,open"));
    Files.setLastModifiedTime(first, FileTime.from(Instant.now().minusSeconds(60)));
    // Spark deals the larger file out first.
    List<Row> rows =
        feed.deliver(model::transform, List.of("c,5,check", "other,1,open", "c,5,pay"));
    assertThat(events(rows, "c")).containsExactly("open", "check", "pay");
  }

  @Test
  void aTablesTiesRunBackIfItHasItsNewestFirst() {
    SymbolDistributionModel model = Orders.eventLearner().fit(Orders.events(Orders.cases(1, 100)));
    Dataset<Row> table =
        new Feed(folder, Orders.EVENTS).table(List.of("c,9,pay", "c,5,check", "c,5,open"));
    assertThat(events(model.transform(table).collectAsList(), "c"))
        .containsExactly("open", "check", "pay");
  }
}
