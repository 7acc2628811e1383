package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Figures on public records. Linear ARX, which a fit can fall back on, meets none of the bounds.
 */
@Tag("slow")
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
    assertOnlyTheModelMeets(21.76, errors("beijing.csv", 35064, "--outputs pm2.5 --no-refine"));
  }

  @Test
  void beijingSixHoursAhead() throws IOException {
    assertOnlyTheModelMeets(
        55.6, errors("beijing.csv", 35064, "--outputs pm2.5 --horizon 6 --past DEWP,cbwd"));
  }

  @Test
  void theReactorRunsFreeWithoutRefinement() throws IOException {
    assertOnlyTheModelMeets(
        0.0006,
        errors("cstr.dat", 5000, "--no-header --inputs 2 --outputs 3,4 --simulate --no-refine")
            .at("/outputs/3"));
  }

  private static void assertOnlyTheModelMeets(double bound, JsonNode errors) {
    assertThat(errors.get("rmse").asDouble()).isLessThanOrEqualTo(bound);
    assertThat(errors.get("linear_rmse").asDouble()).isGreaterThan(bound);
  }
}
