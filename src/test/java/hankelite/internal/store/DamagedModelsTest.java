package hankelite.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.HankeliteException;
import hankelite.internal.Kinds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DamagedModelsTest {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  static List<String> models() {
    return List.of(
        "v3/examples/model.json",
        "v3/series/model.json",
        "v3/state-space/model.json",
        "v3/forecast/forecast.json",
        "v3/symbols/model.json");
  }

  private static JsonNode fixture(String name) throws IOException {
    return MAPPER.readTree(Path.of("src/test/resources/promises", name).toFile());
  }

  private static JsonNode rewritten(JsonNode file) throws IOException {
    var in = new ByteArrayInputStream(MAPPER.writeValueAsBytes(file));
    var out = new ByteArrayOutputStream();
    Kinds.FILES.write(Kinds.FILES.read(in, "m.json"), out);
    return MAPPER.readTree(out.toByteArray());
  }

  /** Returns a copy with one value replaced, or for a field and no value, taken out. */
  private static JsonNode altered(JsonNode file, JsonPointer place, String value)
      throws IOException {
    JsonNode copy = file.deepCopy();
    JsonNode holder = copy.at(place.head());
    if (holder instanceof ArrayNode list) {
      list.set(place.last().getMatchingIndex(), MAPPER.readTree(value));
    } else if (value.isEmpty()) {
      ((ObjectNode) holder).remove(place.last().getMatchingProperty());
    } else {
      ((ObjectNode) holder).set(place.last().getMatchingProperty(), MAPPER.readTree(value));
    }
    return copy;
  }

  private static void assertRefused(JsonNode file, String words) {
    assertThatThrownBy(() -> rewritten(file))
        .isInstanceOfSatisfying(
            HankeliteException.class,
            refusal -> assertThat(refusal.kind()).isEqualTo(HankeliteException.Kind.BAD_DATA))
        .hasMessageContainingAll("m.json is damaged", words);
  }

  @ParameterizedTest
  @MethodSource("models")
  void aModelIsWrittenAsItWasRead(String name) throws IOException {
    JsonNode written = rewritten(fixture(name));

    // The fixtures say this only in words.
    ((ObjectNode) written.get("report")).remove("freeRuns");
    assertThat(written).isEqualTo(fixture(name));
  }

  @ParameterizedTest
  @MethodSource("models")
  void noNumberIsMadeOfNullOrOfAnotherType(String name) throws IOException {
    JsonNode file = fixture(name);
    var random = new Random(0);
    for (int tried = 0; tried < 20; ) {
      JsonPointer place = anyLeaf(file, JsonPointer.empty(), random);
      if (file.at(place).isNumber() && !place.toString().contains("/reading/")) {
        tried++;
        for (String value : List.of("null", "\"1\"", "true")) {
          assertRefused(altered(file, place, value), place.getMatchingProperty());
        }
      }
    }
  }

  private static JsonPointer anyLeaf(JsonNode file, JsonPointer from, Random random) {
    JsonNode node = file.at(from);
    if (node.isEmpty()) {
      return from;
    }
    var names = new ArrayList<String>();
    node.fieldNames().forEachRemaining(names::add);
    int k = random.nextInt(node.size());
    return anyLeaf(
        file, node.isArray() ? from.appendIndex(k) : from.appendProperty(names.get(k)), random);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          series/model.json | /columns/horizon | `` | 'columns.horizon' must be present
          series/model.json | /columns/horizon | 1.5 | must be a whole number
          series/model.json | /columns/outputs/0 | 7 | 'columns.outputs[0]' must be text
          series/model.json | /reading | `` | 'reading' must be present
          series/model.json | /reading/zone | "Mars" | 'reading.zone' must be a value
          series/model.json | /reading/rules | 3 | 'reading.rules' must be a value
          series/model.json | /encoding/offset/0 | "NaN" | a list of finite numbers
          series/model.json | /encoding/map/0 | [1] | 'encoding.map' must be a list of
          symbols/model.json | /input/keepEmpty | `` | 'input.keepEmpty' must be present
          forecast/forecast.json | /known/holidays | "QQ" | 'known.holidays' must be
          forecast/forecast.json | /maps/0/blend/shapes/0/0 | 9 | in rising order
          forecast/forecast.json | /maps/0/domain | 0 | 'maps[0].domain' must be a value
          forecast/forecast.json | /maps/0/direct/0/whole | `` | 'maps[0].direct[0].whole' must be
          """)
  void aRefusalNamesThePlaceAndWhatBelongsThere(
      String name, String place, String value, String words) throws IOException {
    assertRefused(altered(fixture("v3/" + name), JsonPointer.compile(place), value), words);
  }
}
