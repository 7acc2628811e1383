package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentCommandTest {
  @Test
  void everyMethodIsScoredAndDrawn(@TempDir Path folder) throws Exception {
    var work = new Workspace(folder);
    work.write(
        "small.json",
        """
        {"target": "addition", "states": 2, "basis_length": 1, "test_length": 5,
         "examples": [5, 200], "noise": [0], "seeds": 1}
        """);

    work.run("experiment addition --config @small.json --output @out");

    List<String> rows = Files.readAllLines(folder.resolve("out/addition.csv"));
    assertThat(rows).hasSize(13);
    assertThat(rows)
        .filteredOn(row -> row.matches("(least squares|refined),0.0,200,.*"))
        .hasSize(2)
        .allMatch(row -> Double.parseDouble(row.split(",")[4]) < 1e-16);
    var figure =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("out/addition.svg").toFile());
    assertThat(figure.getElementsByTagName("polyline").getLength()).isEqualTo(6);
  }
}
