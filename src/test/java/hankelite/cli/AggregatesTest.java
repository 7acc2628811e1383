package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.internal.symbols.model.Alphabet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code prepare} combines an interval's values, and that what it writes reads back. */
class AggregatesTest {
  private static final String PREPARE =
      "prepare --input @in.csv --time t --interval 10 --output @out.csv ";
  private Workspace work;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.write("in.csv", "t,sold,price,mode\n1,0.1,4,a\n5,0.2,,b\n3,-1,2,c\n25,7,9,\n");
  }

  private List<String> rows(String flags) throws IOException {
    work.run(PREPARE + flags);
    return Files.readAllLines(work.folder().resolve("out.csv")).stream().skip(1).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sum | 0,-0.7,6.0,b | 10,0.0,0.0,b | 20,7.0,9.0,",
        "count | 0,3,2,3 | 10,0,0,0 | 20,1,1,0",
        "max,SOLD=min | 0,-1.0,4.0,b | 10,-1.0,4.0,b | 20,7.0,9.0,",
        "s*=last,mode=count | 0,0.2,3.0,3 | 10,0.2,3.0,0 | 20,7.0,9.0,0"
      })
  void eachColumnCombinesAsAskedAndEmptySumsAreZero(
      String how, String first, String empty, String last) throws IOException {
    assertThat(rows("--fill 1 --aggregate " + how)).containsExactly(first, empty, last);
  }

  @Test
  void theCountsStillAddUp() throws IOException {
    JsonNode sold = work.json(PREPARE + "--aggregate sum --json").get("columns").get("sold");
    assertThat(Stream.of("values", "merged", "filled", "empty").map(name -> sold.get(name).asInt()))
        .containsExactly(4, 2, 1, 0);
  }

  @Test
  void whatCannotBeDoneIsRefused() {
    work.assertExits(2, PREPARE + "--aggregate median", "'median'", "count");
    work.assertExits(2, PREPARE + "--aggregate sum,max", "two ways");
    work.assertExits(3, PREPARE + "--aggregate sould=sum", "'sould'", "'sold'");
    work.assertExits(3, PREPARE + "--aggregate mode=sum", "'mode'", "last or count");
  }

  @Test
  void amongEqualTimesTheLastIsTheNewestInAFileThatRunsBack() throws IOException {
    work.write("in.csv", "t,y\n31,5\n21,4\n11,3\n11,2\n1,1\n");
    assertThat(rows("--aggregate last")).containsExactly("0,1.0", "10,3.0", "20,4.0", "30,5.0");
    assertThat(rows("--aggregate last --from 10 --until 20")).containsExactly("10,3.0");
  }

  @Test
  void textThatIsGuardedFromSpreadsheetsReadsBackAsItWas() throws IOException {
    List<String> levels = List.of("+ON", "'+ON", "=1+1", "'tis", "-", "''@x");
    work.write(
        "in.jsonl",
        IntStream.range(0, 6)
            .mapToObj(row -> "{\"t\":%d,\"=mode\":\"%s\"}\n".formatted(row, levels.get(row)))
            .collect(Collectors.joining()));
    work.run("prepare --input @in.jsonl --time t --interval 1 --output @once.csv");
    assertThat(Files.readString(work.folder().resolve("once.csv")))
        .contains(",'=mode", ",'+ON", ",'=1+1");
    work.run("prepare --input @once.csv --time t --interval 1 --output @twice.jsonl");
    assertThat(work.folder().resolve("twice.jsonl"))
        .hasSameTextualContentAs(work.folder().resolve("in.jsonl"));
  }

  @Test
  void aModelThatLearnedTheApostropheStillKnowsItsSymbol() {
    var alphabet = new Alphabet(List.of("'+ON", "off"));
    assertThat(alphabet.encode(List.of("+ON", "'+ON", "+OFF"))).containsExactly(0, 0, 3);
  }
}
