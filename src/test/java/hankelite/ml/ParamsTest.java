package hankelite.ml;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every parameter of every stage. pyspark_job.py compares them with Python's. */
final class ParamsTest {
  private static final Map<Class<?>, Object> VALUES =
      Map.of(
          double[].class,
          new double[] {0.5},
          int.class,
          7,
          long.class,
          7L,
          double.class,
          0.7,
          boolean.class,
          true,
          String.class,
          "seven",
          String[].class,
          new String[] {"a", "b"});

  static Stream<Params> stages() {
    return Stream.of(
        new ExampleRegression(),
        new ExampleRegressionModel(),
        new SeriesRegression(),
        new SeriesRegressionModel(),
        new Forecaster(),
        new ForecasterModel(),
        new SymbolDistribution(),
        new SymbolDistributionModel(),
        new PerplexityEvaluator());
  }

  @ParameterizedTest
  @MethodSource("stages")
  void eachHasASetterThatChainsAndAValueThatCanBeSaved(Params stage) throws Exception {
    assertThat(stage.params()).isNotEmpty();
    for (Param<?> declared : stage.params()) {
      Param<Object> param = stage.getParam(declared.name());
      Method setter =
          Arrays.stream(stage.getClass().getMethods())
              .filter(method -> method.getName().equalsIgnoreCase("set" + param.name()))
              .findAny()
              .orElseThrow(() -> new AssertionError(param + " has no setter"));
      Object value = VALUES.get(setter.getParameterTypes()[0]);

      assertThat(stage.isSet(param)).as(param.name()).isFalse();
      assertThat(setter.invoke(stage, value)).isSameAs(stage);
      assertThat(stage.isSet(param)).as(param.name()).isTrue();
      assertThat(param.jsonDecode(param.jsonEncode(stage.getOrDefault(param)))).isEqualTo(value);
    }
  }
}
