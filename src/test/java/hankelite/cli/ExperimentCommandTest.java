package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentCommandTest {
  @ParameterizedTest
  @CsvSource({
    "addition, '\"basis_length\": 1'",
    "random-rnn, '\"basis_length\": 1, \"input_size\": 3, \"output_size\": 2'"
  })
  void everyMethodIsScoredAndDrawn(String target, String sizes, @TempDir Path folder)
      throws Exception {
    var work = new Workspace(folder);
    work.write(
        "small.json",
        """
        {"target": "%s", "states": 2, %s, "test_length": 5,
         "examples": [5, 200], "noise": [0], "seeds": 1}
        """
            .formatted(target, sizes));

    work.run("experiment " + target + " --config @small.json --output @out");

    List<String> rows = Files.readAllLines(folder.resolve("out/" + target + ".csv"));
    assertThat(rows).hasSize(13);
    assertThat(rows)
        .filteredOn(row -> row.matches("(least squares|refined),0.0,200,.*"))
        .hasSize(2)
        .allMatch(row -> Double.parseDouble(row.split(",")[4]) < 1e-16);
    var figure =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("out/" + target + ".svg").toFile());
    assertThat(figure.getElementsByTagName("polyline").getLength()).isEqualTo(6);
  }

  @Test
  void theGeneratedAdditionTaskTakesTwoStates(@TempDir Path folder) throws Exception {
    var work = new Workspace(folder);
    work.run("generate addition --examples 600 --output @sums.jsonl");

    assertThat(work.run("fit examples --input @sums.jsonl --model @m.json"))
        .contains("with 2 states");
  }
}
