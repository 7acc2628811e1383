package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's table of results still holds, on the splits of docs/accuracy.md. */
@Tag("slow")
final class ReadmeFiguresTest {
  /** The figures are rounded, and the last bits of a fit differ between machines. */
  private static final double SLACK = 1.02;

  /**
   * The median of all 16 problems is at most the mean of the worst two of any nine. These nine are
   * the best, so it is that mean, and the others take far longer to fit.
   */
  private static final int[] PROBLEMS = {6, 7, 9, 12, 14, 20, 24, 39, 45};

  @TempDir Path folder;

  @Test
  void silverboxRunsFree() throws IOException {
    double claimed = claimedFor("Silverbox");
    var work = new Workspace(folder);
    List<String> lines = Files.readAllLines(PublicData.file("series/silverbox.csv"));
    work.write("train.csv", numbered(lines, 40_650, 105_712));
    work.write("test.csv", numbered(lines, 105_712, 127_400));

    work.run(
        "fit series --input @train.csv --model @m.json --time row --inputs V1 --outputs V2"
            + " --simulate");

    JsonNode errors =
        work.json("evaluate --json --model @m.json --input @test.csv --simulate --from 50");
    double millivolts = 1000 * errors.get("rmse").asDouble();
    assertThat(millivolts).isPositive().isLessThanOrEqualTo(SLACK * claimed);
  }

  @Test
  void pautomacHasItsMedianExcessPerplexity() throws IOException {
    double claimed = claimedFor("PAutomaC");
    var excess = new double[PROBLEMS.length];
    for (int i = 0; i < excess.length; i++) {
      excess[i] = excessPercent(PROBLEMS[i]);
    }

    double[] sorted = Arrays.stream(excess).sorted().toArray();
    double median = (sorted[sorted.length - 2] + sorted[sorted.length - 1]) / 2;
    assertThat(median)
        .as("the worst two of %s", Arrays.toString(excess))
        .isPositive()
        .isLessThanOrEqualTo(SLACK * claimed);
  }

  private double excessPercent(int problem) throws IOException {
    var work = new Workspace(folder);
    String stem = "pautomac/" + problem + ".pautomac";
    work.run("fit symbols --input {} --model @m.json", PublicData.file(stem + ".train"));
    return work.json(
            "evaluate --json --model @m.json --input {} --solution {}",
            PublicData.file(stem + ".test"),
            PublicData.file(stem + "_solution.txt"))
        .get("excess_percent")
        .asDouble();
  }

  /** Returns the number that begins the second cell of a task's row. */
  private static double claimedFor(String task) throws IOException {
    Matcher row =
        Pattern.compile("(?m)^\\|[^|\n]*" + task + "[^|\n]*\\| ([\\d.]+)")
            .matcher(Files.readString(Path.of("README.md")));
    assertThat(row.find()).as("the README has a row for %s", task).isTrue();
    return Double.parseDouble(row.group(1));
  }

  /** Numbers some rows from 0, so that {@code --from} can skip those that only start a run. */
  private static String numbered(List<String> lines, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(row -> (row - from) + "," + lines.get(1 + row))
        .collect(Collectors.joining("\n", "row," + lines.get(0) + "\n", "\n"));
  }
}
