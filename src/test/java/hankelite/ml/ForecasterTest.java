package hankelite.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import hankelite.Series;
import hankelite.model.Forecast;
import hankelite.model.ForecastModel;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecasterTest {
  private static final int ROWS = 120;

  /** Two meters with a season of 6 steps. {@code time} makes the times from the step {@code t}. */
  private static Dataset<Row> meters(String meter, String time) {
    return TestSpark.spark()
        .range(0, 2 * ROWS, 1, 2)
        .selectExpr("id % 2 as m", "id div 2 as t", "id")
        .selectExpr(
            meter + " as meter",
            time + " as `at.`",
            "(1 + 9 * m) * (3 + sin(t * pi() / 3) + hash(id) / 2e10) as load");
  }

  private static Forecaster forecaster() {
    return new Forecaster().setIdCol("meter").setTimeCol("at.").setLabelCols("load").setSteps(4);
  }

  @Test
  void aSavedPipelineForecastsAsItsModelDoesInMemory(@TempDir Path folder) throws IOException {
    Dataset<Row> history = meters("m", "t");
    var pipeline = new Pipeline().setStages(new PipelineStage[] {forecaster().setLevel(0.8)});
    pipeline.fit(history).save(folder.resolve("saved").toString());
    PipelineModel loaded = PipelineModel.load(folder.resolve("saved").toString());

    Dataset<Row> forecasts = loaded.transform(history);

    assertThat(forecasts.columns())
        .containsExactly(
            "meter", "at.", "origin", "lead", "load_predicted", "load_lower", "load_upper");
    List<Row> rows = history.where("meter = 1").collectAsList();
    Series series =
        Series.builder()
            .output("load", rows.stream().mapToDouble(row -> row.getDouble(2)).toArray())
            .times(rows.stream().mapToDouble(row -> row.getLong(1)).toArray())
            .build();
    ForecastModel model = ((ForecasterModel) loaded.stages()[0]).fitted();
    Forecast expected = model.forecast(series, 0.8).get(0);
    List<Row> written = forecasts.where("meter = 1").collectAsList();
    assertThat(written).hasSize(4);
    for (int lead = 0; lead < 4; lead++) {
      assertThat(written.get(lead))
          .isEqualTo(
              RowFactory.create(
                  1L,
                  (long) ROWS + lead,
                  ROWS - 1L,
                  lead + 1L,
                  expected.predicted("load")[lead],
                  expected.lower("load")[lead],
                  expected.upper("load")[lead]));
      assertThat(written.get(lead).getDouble(4))
          .isCloseTo(10 * (3 + Math.sin(lead * Math.PI / 3)), within(1.5));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "concat('m', m); timestamp_seconds(3600 * t); 1970-01-05T04:00",
        "int(m); date_add(date'2026-01-01', int(t)); 2026-04-11",
        "smallint(m); cast(t / 2 as decimal(5, 1)); 50",
        "double(m); string(add_months(date'2010-01-31', int(t))); 2018-05-01"
      })
  void aBacktestJoinsItsHistoryAndStartsAsTheForecastOfItsStart(
      String meter, String time, String from) {
    Dataset<Row> history = meters(meter, time);
    ForecasterModel model = forecaster().setSeason(6).fit(history);
    List<Row> ofStart = model.transform(history.limit(200)).collectAsList();

    Dataset<Row> backtest = model.setEvery(8).setBacktestFrom(from).transform(history);

    assertThat(ofStart).hasSize(8);
    assertThat(backtest.collectAsList()).hasSize(2 * 3 * 4).containsAll(ofStart);
    assertThat(backtest.join(history, new String[] {"meter", "at."}).count()).isEqualTo(24);
  }

  @Test
  @Tag("slow")
  void inputsHolidaysQuantilesActualsAndScoresAreTheCommands() {
    Dataset<Row> history =
        meters("m", "date_add(date'2026-01-01', int(t))")
            .selectExpr("*", "hash(load) % 3 = 0 as promo")
            .selectExpr("meter", "`at.`", "promo", "load * if(promo, 2, 1) as load");
    ForecasterModel model =
        forecaster()
            .setSeason(6)
            .setInputCols("promo")
            .setHolidays("US")
            .setAbsent("zero")
            .setQuantiles(0.1, 0.9)
            .setEvery(4)
            .fit(history);

    assertThat(model.transform(history).columns()).endsWith("load_q0.1", "load_q0.9");
    Dataset<Row> backtest = model.setActuals(true).transform(history);
    assertThat(backtest.schema()).isEqualTo(model.transformSchema(history.schema()));
    Row errors =
        backtest
            .where("meter = 1")
            .selectExpr("avg(abs(load_predicted / load - 1))", "avg(load_predicted - load)")
            .first();
    assertThat(errors.getDouble(0)).isLessThan(0.05);
    assertThat(model.scores(history).where("meter = 1").first().<Double>getAs("bias"))
        .isCloseTo(errors.getDouble(1), within(1e-9));
  }

  @Test
  void refusesWrongSettingsBeforeReading() {
    StructType schema = StructType.fromDDL("meter string, `at.` long, load double, lead long");

    assertThatThrownBy(() -> new Forecaster().setLabelCols("load").transformSchema(schema))
        .hasMessageContaining("Set timeCol");
    assertThatThrownBy(() -> forecaster().setBacktestFrom("5").transformSchema(schema))
        .hasMessageContaining("Set every");
    assertThatThrownBy(() -> forecaster().setTimeCol("lead").transformSchema(schema))
        .hasMessageContaining("rename");
  }
}
