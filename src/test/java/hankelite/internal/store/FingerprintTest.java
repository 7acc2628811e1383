package hankelite.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hankelite.internal.Kinds;
import hankelite.local.ModelFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  private static final Path PROMISES = Path.of("src/test/resources/promises");
  private static final ObjectMapper MAPPER = new ObjectMapper();

  @ParameterizedTest
  @CsvSource({
    "v1/series/model.json, 898271560",
    "v2/series/model.json, 857134235",
    "v2/state-space/model.json, 260657699",
    "v2/alarms/series.json, 1419271016",
  })
  void modelsKeepTheChecksumThatTheirSavedStatesHold(String file, long checksum)
      throws IOException {
    assertThat(Kinds.FILES.fingerprint(ModelFiles.load(PROMISES.resolve(file))))
        .isEqualTo(checksum);
  }

  @Test
  void aLaterFormatsFieldsDoNotCountAndTheWeightsDo() throws IOException {
    var file = (ObjectNode) MAPPER.readTree(PROMISES.resolve("v2/state-space/model.json").toFile());
    long before = fingerprint(file);

    file.put("version", 9);
    for (String place : List.of("", "/reading", "/columns", "/networks/0", "/report")) {
      ((ObjectNode) file.at(place)).put("later", 1);
    }
    assertThat(fingerprint(file)).isEqualTo(before);

    file.withArray("/networks/0/M/0").set(0, 0.123);
    assertThat(fingerprint(file)).isNotEqualTo(before);
  }

  private static long fingerprint(ObjectNode file) {
    return Fingerprint.of(MAPPER.convertValue(file, new TypeReference<Map<String, Object>>() {}));
  }
}
