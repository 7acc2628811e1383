package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records of very different sizes, which one model serves badly. */
final class UnlikeIdsTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String QUICK_FIT = FIT + "--window 2 --no-refine ";

  private final Workspace work;
  private final Random random = new Random(0);

  UnlikeIdsTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void idsOfUnlikeSizeAreWarnedOfAndNamed() throws IOException {
    List<Integer> levels = List.of(10_000, 300, 10);
    work.write(
        "train.csv",
        Plants.of(
            "id,y",
            900,
            t -> "m" + t / 300 + "," + levels.get(t / 300) * (1 + 0.03 * random.nextGaussian())));

    assertThat(work.said(FIT + "--id id --window 2 --no-refine --partitions 4"))
        .contains("differ in size", "'m0'", "'m2'");
    JsonNode worst =
        work.json("evaluate --model @m.json --input @train.csv --json --partitions 5")
            .get("worst_ids");
    assertThat(worst.fieldNames().next()).isEqualTo("m0");
    assertThat(worst.at("/m0/coverage").asDouble()).isLessThan(0.92);
    assertThat(worst.at("/m2/coverage").asDouble()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"15, 30, true", "5, 1000, true", "15, 1, false", "4, 1, false"})
  void shortRecordsAreUnlikeOnlyBeyondChance(int rows, double size, boolean warned)
      throws IOException {
    work.write(
        "train.csv",
        Plants.of(
            "id,y",
            2000 * rows,
            t -> t / rows + "," + (t / rows % 2 == 0 ? size : 1) * random.nextGaussian()));
    assertThat(work.said(QUICK_FIT + "--id id").contains("differ in size")).isEqualTo(warned);
  }
}
