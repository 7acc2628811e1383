package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.ForecastOptions;
import hankelite.Series;
import hankelite.local.LocalLearner;
import hankelite.model.Forecast;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that several columns name. */
class SeveralIdsTest {
  /** In the order in which they are written. Joined without care, the last two would be one. */
  private static final List<String> IDS = List.of("2,b", "10,a", "\"x,y\",z", "x,\"y,z\"");

  private static final InputStream USUAL = System.in;
  private Workspace work;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    var random = new Random(1);
    var text = new StringBuilder("Sales by store\nstore,item,date,clock,event,y\n");
    for (int hour = 0; hour < 200; hour++) {
      for (int id = 0; id < IDS.size(); id++) {
        LocalDateTime time = LocalDate.of(2025, 1, 1).atStartOfDay().plusHours(hour);
        text.append(
            "%s,%s,%s,e%d,%s\n"
                .formatted(
                    IDS.get(id),
                    time.toLocalDate(),
                    time.toLocalTime(),
                    hour % 3,
                    id + Math.sin(hour) + random.nextDouble() / 9));
      }
    }
    work.write("in.csv", text.toString());
  }

  @AfterEach
  void restoreInput() {
    System.setIn(USUAL);
  }

  private List<String> output(String command) throws IOException {
    work.run(command + " --input @in.csv --output @out.csv");
    return Files.readAllLines(work.folder().resolve("out.csv"));
  }

  private static void assertIds(List<String> lines, String header, List<String> ids) {
    assertThat(lines.get(0)).startsWith(header);
    assertThat(lines).hasSize(1 + ids.size());
    IntStream.range(0, ids.size())
        .forEach(row -> assertThat(lines.get(row + 1)).startsWith(ids.get(row) + ","));
  }

  private static List<String> sorted() {
    return List.of(IDS.get(0), IDS.get(1), IDS.get(3), IDS.get(2));
  }

  @Test
  void forecastsAndPrepareWriteEachColumnUnderItsName() throws IOException {
    work.run(
        "fit forecast --input @in.csv --id Store,item --time date,clock --outputs y --steps 1"
            + " --model @m.json");
    List<String> lines = output("predict --model @m.json");
    assertIds(lines, "store,item,date,clock,origin,lead,", sorted());
    assertThat(lines.get(1)).startsWith("2,b,2025-01-09,08:00,2025-01-09 07:00,1,");
    assertIds(
        output("prepare --id store,item --time date,clock --interval 1y"),
        "store,item,date,clock,event,y",
        sorted());
  }

  @Test
  void casesAndExamplesDoToo() throws IOException {
    work.run(
        "fit symbols --input @in.csv --id store,item --time date,clock --symbol event --states 3"
            + " --model @m.json");
    assertIds(output("predict --model @m.json"), "store,item,log_probability", IDS);
    assertIds(output("predict --model @m.json --next 1"), "store,item,rank", IDS);
    assertThat(output("predict --model @m.json --id store").get(0)).startsWith("id,");

    work.write(
        "in.csv",
        IntStream.range(0, 600)
            .mapToObj(
                row -> "%d,%d,%d,%d\n".formatted(row / 30, row / 3 % 10, row * row % 7, row % 5))
            .collect(Collectors.joining("", "a,b,x,y\n", "")));
    work.run(
        "fit examples --input @in.csv --id a,b --inputs x --outputs y --basis-length 1 --model"
            + " @e.json");
    assertThat(output("predict --model @e.json")).hasSize(201).startsWith("a,b,prediction");
  }

  @Test
  void aPipeScoresThemAsAFileDoes() throws IOException {
    work.run(
        "fit series --input @in.csv --id store,item --time date,clock --outputs y* --family linear"
            + " --model @m.json");
    List<String> scored = output("detect --model @m.json");
    String rows = Files.readString(work.folder().resolve("in.csv")).replace("Sales by store\n", "");
    System.setIn(new ByteArrayInputStream(rows.getBytes(StandardCharsets.UTF_8)));
    assertThat(work.run("detect --model @m.json --input - --output -").lines()).isEqualTo(scored);
    assertThat(scored.get(800).split(",")).hasSizeGreaterThan(8);
  }

  @Test
  void aColumnWhoseNameHoldsTheCommaWinsAndAMissingPartIsNamed() throws IOException {
    work.assertExits(
        3,
        "prepare --input @in.csv --id store,itme --time date --interval 1d --output @out.csv",
        "'itme'");
    work.write("in.csv", "a,b,\"a,b\",t\n1,2,one,1\n3,4,one,2\n");
    assertThat(output("prepare --id a,b --time t --interval 1"))
        .containsExactly("\"a,b\",t,a,b", "one,1,1.0,2.0", "one,2,3.0,4.0");
  }

  @Test
  void theJavaApiTakesSeveralColumns() {
    String[] stores =
        IntStream.range(0, 120).mapToObj(row -> row < 60 ? "10" : "9").toArray(String[]::new);
    String[] items =
        IntStream.range(0, 120).mapToObj(row -> row % 60 < 30 ? "a" : "b").toArray(String[]::new);
    Series history =
        Series.builder()
            .ids(stores, items)
            .output("y", new Random(1).doubles(120).toArray())
            .build();
    assertThat(LocalLearner.fitForecast(history, ForecastOptions.ofSteps(2)).forecast(history, 0.9))
        .extracting(Forecast::id)
        .containsExactly("9,a", "9,b", "10,a", "10,b");
  }
}
