package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures on public records that are quick enough to check on every build. */
class PublicRecordsTest {
  @TempDir Path folder;

  private JsonNode errors(String file, int split, String flags) throws IOException {
    var work = new Workspace(folder);
    List<String> lines = Files.readAllLines(PublicData.file("series/" + file));
    int header = file.endsWith(".csv") ? 1 : 0;
    Files.write(folder.resolve("train.txt"), lines.subList(0, header + split));
    Files.write(
        folder.resolve("test.txt"),
        Stream.concat(lines.stream().limit(header), lines.stream().skip(header + split)).toList());
    work.run("fit series --input @train.txt --model @m.json " + flags);
    return work.json(
        "evaluate --model @m.json --input @test.txt --json"
            + (flags.contains("--simulate") ? " --simulate" : ""));
  }

  @Test
  void beijingOneHourAheadWithoutRefinement() throws IOException {
    assertThat(errors("beijing.csv", 35064, "--outputs pm2.5 --no-refine").get("rmse").asDouble())
        .isLessThanOrEqualTo(22.0);
  }

  @Test
  void beijingSixHoursAhead() throws IOException {
    assertThat(
            errors("beijing.csv", 35064, "--outputs pm2.5 --horizon 6 --past DEWP,cbwd")
                .get("rmse")
                .asDouble())
        .isLessThanOrEqualTo(55.6);
  }

  @Test
  void theReactorRunsFreeWithoutRefinement() throws IOException {
    assertThat(
            errors("cstr.dat", 5000, "--no-header --inputs 2 --outputs 3,4 --simulate --no-refine")
                .at("/outputs/3/rmse")
                .asDouble())
        .isLessThanOrEqualTo(0.0006);
  }
}
