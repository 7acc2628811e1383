package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;

/** All that one run of {@code detect} gave. */
record Detected(List<JsonNode> rows, List<JsonNode> incidents, JsonNode figures, String said) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Detected of(Workspace work, String model, String table, String flags) throws IOException {
    work.write("live.csv", table);
    Workspace.Result result =
        work.attempt(
            "detect --json --input @live.csv --output @rows.jsonl --incidents @incidents.jsonl"
                + " --model @%s %s".formatted(model, flags));
    assertThat(result.exitCode()).as(result.err()).isZero();
    return new Detected(
        read(work, "rows.jsonl"),
        read(work, "incidents.jsonl"),
        JSON.readTree(result.out()),
        result.err());
  }

  private static List<JsonNode> read(Workspace work, String name) throws IOException {
    try (var rows =
        JSON.readerFor(JsonNode.class).<JsonNode>readValues(work.folder().resolve(name).toFile())) {
      return rows.readAll();
    }
  }

  /** Returns each incident as its kind, its cause and its span. */
  List<String> told() {
    return incidents.stream()
        .map(
            one ->
                "%s %s %s..%s"
                    .formatted(
                        one.get("kind").asText(),
                        one.get("cause").asText(),
                        one.get("start").asText(),
                        one.get("end").asText("")))
        .toList();
  }

  /** Counts the alarms among some rows. */
  int alarms(int from, int to) {
    return rows.subList(from, to).stream().mapToInt(row -> row.get("alarm").asInt()).sum();
  }
}
