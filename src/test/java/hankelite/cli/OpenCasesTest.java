package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.Automata;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code predict --next} and {@code --reach}, on a model whose answers are known. */
final class OpenCasesTest {
  private static final String OPEN = "--model @m.json --input @open.csv --id case --symbol event";

  private final Workspace work;

  OpenCasesTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** A case waits until it is paid, and ends; or until it is written off, and ends. */
  @BeforeEach
  void writeAModelAndTwoCases() throws IOException {
    work.save(
        "m.json",
        WeightedAutomaton.of(
            List.of("off,late", "pay", "wait"),
            new double[] {1, 0},
            new double[][][] {{{0, 0.1}, {0, 0}}, {{0, 0.3}, {0, 0}}, {{0.6, 0}, {0, 0}}},
            new double[] {0, 1}));
    work.write("open.csv", "case,event\nz,wait\na,wait\nz,wait\na,pay\n");
  }

  private List<Double> probabilities(String flags) throws IOException {
    return work.predict(OPEN + flags).stream()
        .map(row -> Math.rint(1e6 * row.get("probability").asDouble()) / 1e6)
        .toList();
  }

  @Test
  void nextStepsComeInInputOrderAndThenByRank() throws IOException {
    work.run("predict --next 2 --output @next.csv " + OPEN);
    assertThat(work.folder().resolve("next.csv"))
        .content()
        .matches("id,rank,symbol,probability\nz,1,wait,.*\nz,2,pay,.*\na,1,,.*\na,2,.*\n");
    assertThat(probabilities(" --next 2")).containsExactly(0.6, 0.3, 1.0, 0.0);
  }

  @Test
  void theWholeAlphabetAndTheEndAddUpToOne() throws IOException {
    List<JsonNode> rows = work.predict(OPEN + " --next 1000");
    assertThat(rows).hasSize(8);
    assertThat(rows.stream().limit(4).mapToDouble(row -> row.get("probability").asDouble()).sum())
        .isCloseTo(1, within(1e-12));
  }

  @Test
  void reachCountsOnlyWhatIsStillToCome() throws IOException {
    assertThat(probabilities(" --reach pay")).containsExactly(0.75, 0.0);
    assertThat(probabilities(" --reach pay,wait")).containsExactly(0.9, 0.0);
    assertThat(probabilities(" --reach off,late")).containsExactly(0.25, 0.0);
    assertThat(probabilities(" --reach off,late --reach pay")).containsExactly(1.0, 0.0);
  }

  @Test
  void anUnknownSymbolInAPrefixIsNamed() throws IOException {
    work.write("open.csv", "case,event\nz,wait\nz,Pay\n");
    work.assertExits(0, "predict --next 1 --output @o.csv " + OPEN, "never seen 'Pay'");
    work.assertExits(0, "predict --output @o.csv " + OPEN, "never seen 'Pay'");
    work.assertExits(0, "predict --per-step --output @o.csv " + OPEN, "never seen 'Pay'");
  }

  @Test
  void questionsThatCannotBeAnsweredAreRefused() throws IOException {
    String predict = "predict --output @o.csv " + OPEN;
    work.assertExits(2, predict + " --next 0", "at least 1");

    work.assertExits(2, predict + " --reach pay --per-step", "Pass one");
    work.assertExits(2, predict + " --reach PAY", "Did you mean \"pay\"?");
    work.assertExits(2, predict + " --reach ,", "at least one symbol");
    assertThat(work.folder().resolve("o.csv")).doesNotExist();
  }

  @Test
  void sparkWritesWhatThreadsDo() throws IOException {
    work.save("coin.json", Automata.oneState(0.5, 0.3, 0.2));
    work.write("open.txt", "a b\nb\na new a\n".repeat(50));
    for (String question : List.of("--next 2", "--reach b")) {
      String predict = "predict --model @coin.json --input @open.txt " + question;
      work.run(predict + " --output @threads.csv");
      work.runOnSpark(predict + " --output @spark.csv --partitions 3");
      assertThat(work.folder().resolve("spark.csv"))
          .hasSameTextualContentAs(work.folder().resolve("threads.csv"));
    }
  }
}
