package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.Logs;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Alarms and next steps on public logs and on long traces, with thresholds from the fit alone. */
@Tag("slow")
final class SymbolAlarmFiguresTest {
  private final Workspace work;
  private final Random random = new Random(0);

  SymbolAlarmFiguresTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private void fit(List<List<String>> cases) throws IOException {
    work.write("train.txt", Logs.text(cases));
    work.run("fit symbols --input @train.txt --format lines --model @m.json");
  }

  private double alarms(List<List<String>> cases, String flags) throws IOException {
    work.write("test.txt", Logs.text(cases));
    JsonNode found =
        work.json("detect --json --model @m.json --input @test.txt --output @alarms.csv " + flags);
    return found.get("alarms").asDouble() / cases.size();
  }

  private static List<List<String>> hdfs(String part) throws IOException {
    return Logs.ofLines(PublicData.file("events/hdfs_" + part));
  }

  @Test
  void hdfs() throws IOException {
    fit(hdfs("train"));
    List<List<String>> normal = hdfs("test_normal_sample");
    assertThat(alarms(hdfs("test_abnormal"), "--false-alarms 0.002")).isGreaterThanOrEqualTo(0.98);
    assertThat(alarms(normal, "--false-alarms 0.002")).isLessThanOrEqualTo(0.005);
    assertThat(alarms(Logs.prefixes(normal, random), "--open")).isLessThanOrEqualTo(0.04);
  }

  @Test
  void hdfsWithAThirdOfItsLinesCalibrating() throws IOException {
    var shuffled = new ArrayList<>(hdfs("train"));
    Collections.shuffle(shuffled, random);
    fit(shuffled.subList(1500, shuffled.size()));
    work.write("normal.txt", Logs.text(shuffled.subList(0, 1500)));
    assertThat(alarms(hdfs("test_abnormal"), "--false-alarms 0.002 --calibrate @normal.txt"))
        .isGreaterThanOrEqualTo(0.98);
  }

  @Test
  void helpdesk() throws IOException {
    List<List<String>> cases = Logs.ofTable(PublicData.file("events/helpdesk.csv"));
    List<List<String>> test = cases.subList(2 * cases.size() / 3, cases.size());
    for (int size : new int[] {400, 2 * cases.size() / 3}) {
      fit(cases.subList(0, size));
      assertThat(alarms(Logs.prefixes(test, random), "--open")).isLessThanOrEqualTo(0.04);
      assertThat(alarms(test, "")).isLessThanOrEqualTo(0.025);
    }
    assertThat(accuracyOfNext(test))
        .isEqualTo(
            work.json("evaluate --json --model @m.json --input @test.txt")
                .get("accuracy")
                .asDouble());
  }

  private double accuracyOfNext(List<List<String>> cases) throws IOException {
    var prefixes = new ArrayList<List<String>>();
    var truth = new ArrayList<String>();
    for (List<String> events : cases) {
      for (int t = 1; t <= events.size(); t++) {
        prefixes.add(events.subList(0, t));
        truth.add(t < events.size() ? events.get(t) : "");
      }
    }
    work.write("open.txt", Logs.text(prefixes));
    List<JsonNode> rows = work.predict("--model @m.json --input @open.txt --next 1");
    double right = 0;
    for (int i = 0; i < rows.size(); i++) {
      right += rows.get(i).path("symbol").asText("").equals(truth.get(i)) ? 1 : 0;
    }
    return right / truth.size();
  }

  @Test
  void aShortBurstIsFoundAndPlacedInALongTrace() throws IOException {
    fit(Logs.of(300, () -> Logs.calls(random)));
    List<List<String>> normal = Logs.of(400, () -> Logs.calls(random));
    assertThat(alarms(normal, "")).isLessThanOrEqualTo(0.04);
    assertThat(alarms(Logs.prefixes(normal, random), "--open")).isLessThanOrEqualTo(0.04);
    assertThat(alarms(normal.stream().map(t -> Logs.withBurst(t, 100, 8, random)).toList(), ""))
        .isGreaterThan(0.9);
    assertThat(Files.readAllLines(work.folder().resolve("alarms.csv")))
        .filteredOn(row -> row.matches(".*,10[1-9],(unusual)?"))
        .hasSizeGreaterThan(380);
  }
}
