package hankelite.internal.store;

import static hankelite.internal.store.JsonValue.expect;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.deser.std.StdDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import hankelite.FitReport;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimeUnits;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * How Jackson binds values to JSON. A record stands as its components, and a constant as its name
 * in lower case. Nothing that is absent, null or of another type is read as a value.
 */
final class Binding {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record EncodingJson(boolean constant, double[] offset, Matrix map) {
    static EncodingJson of(Encoding encoding) {
      return new EncodingJson(encoding.constant(), encoding.offset(), encoding.map());
    }

    Encoding encoding() {
      expect(
          map.rows() == offset.length && map.columns() <= offset.length,
          "a map with one row for each offset");
      return new Encoding(constant, offset, map);
    }
  }

  /** Jackson's own reader of such a list would take "NaN", and numbers too large for a double. */
  private static final class FiniteNumbers extends StdDeserializer<double[]> {
    private static final long serialVersionUID = 1;

    FiniteNumbers() {
      super(double[].class);
    }

    @Override
    public double[] deserialize(JsonParser in, DeserializationContext context) throws IOException {
      expect(in.isExpectedStartArrayToken(), "a list");
      DoubleStream.Builder values = DoubleStream.builder();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        expect(
            in.currentToken().isNumeric() && Double.isFinite(in.getDoubleValue()),
            "a list of finite numbers");
        values.add(in.getDoubleValue());
      }
      return values.build().toArray();
    }
  }

  private Binding() {}

  static JsonMapper of(JsonMapper.Builder mapper) {
    var types = new SimpleModule().addDeserializer(double[].class, new FiniteNumbers());
    store(types, Matrix.class, double[][].class, Matrix::toRows, Binding::matrix);
    store(types, Encoding.class, EncodingJson.class, EncodingJson::of, EncodingJson::encoding);
    store(types, FitReport.class, ReportJson.class, ReportJson::of, ReportJson::report);
    store(types, TimeUnit.class, String.class, TimeUnits::name, TimeUnits::named);
    store(types, ZoneId.class, String.class, ZoneId::getId, ReadOptions::zoneNamed);
    return mapper
        .addModule(types)
        .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
        .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
        .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .withCoercionConfig(
            LogicalType.Textual,
            text ->
                Arrays.stream(CoercionInputShape.values())
                    .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
        .build();
  }

  /** Lets a type stand in files as another type does. */
  private static <T, S> void store(
      SimpleModule types, Class<T> type, Class<S> stored, Function<T, S> to, Function<S, T> from) {
    types.addSerializer(
        type,
        new JsonSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider context)
              throws IOException {
            context.defaultSerializeValue(to.apply(value), out);
          }
        });
    types.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return from.apply(context.readValue(in, stored));
          }
        });
  }

  private static Matrix matrix(double[][] rows) {
    expect(
        rows.length > 0
            && Arrays.stream(rows).allMatch(row -> row.length > 0 && row.length == rows[0].length),
        "a list of rows of one length");
    return Matrix.of(rows);
  }
}
