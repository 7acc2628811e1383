package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.Automata;
import hankelite.testing.PublicData;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fitting, scoring and operating on automata, as a user types it. */
final class SymbolCommandsTest {
  private static final String FIT =
      "fit symbols --input @train --states 3 --basis-size 30 --model ";

  private final Workspace work;

  SymbolCommandsTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private void sampleATarget() {
    work.run("generate automaton --states 3 --input-size 4 --seed 1 --output @target.json");
    work.run("automaton sample @target.json --count 3000 --output @train");
    work.run("automaton sample @target.json --count 300 --seed 1 --output @test");
  }

  @Test
  void aModelLearnedFromSamplesIsCloseToTheirSource() throws IOException {
    sampleATarget();

    assertThat(work.run(FIT + "@m.json --dry-run")).startsWith("Plan: 3,000 sequences");
    assertThat(work.folder().resolve("m.json")).doesNotExist();
    assertThat(work.run(FIT + "@m.json")).contains("symbols with 3 states", "trigram");

    JsonNode described = work.json("inspect @m.json --json");
    assertThat(described.get("kind").asText()).isEqualTo("symbols");
    assertThat(described.get("states").asInt()).isEqualTo(3);
    assertThat(Double.parseDouble(work.run("automaton distance @m.json @target.json")))
        .isLessThan(0.02);
    assertThat(Double.parseDouble(work.run("automaton mass @m.json"))).isCloseTo(1, within(0.01));
    assertThat(
            work.json("evaluate --model @m.json --input @test --json --must-beat-baseline")
                .get("passed")
                .asBoolean())
        .isTrue();
  }

  @Test
  void evaluateAndBothFormsOfPredictAgree() throws IOException {
    sampleATarget();
    work.run(FIT + "@m.json");

    JsonNode figures = work.json("evaluate --model @m.json --input @test --json");
    List<JsonNode> steps = work.predict("--model @m.json --input @test --per-step --partitions 3");
    List<JsonNode> strings = work.predict("--model @m.json --input @test --partitions 2");

    assertThat(strings)
        .extracting(row -> row.get("id").asInt())
        .isEqualTo(IntStream.rangeClosed(1, 300).boxed().toList());
    assertThat(logProbability(steps)).isCloseTo(logProbability(strings), within(1e-8));
    assertThat(figures.get("perplexity").doubleValue())
        .isCloseTo(Math.exp(-logProbability(steps) / steps.size()), within(1e-10));
    assertThat(figures.get("accuracy").doubleValue())
        .isCloseTo(
            steps.stream()
                .filter(step -> step.get("position").asInt() > 1)
                .mapToInt(step -> step.get("symbol").equals(step.get("predicted")) ? 1 : 0)
                .average()
                .orElseThrow(),
            within(1e-12));
  }

  private static double logProbability(List<JsonNode> rows) {
    return rows.stream().mapToDouble(row -> row.get("log_probability").doubleValue()).sum();
  }

  @Test
  void aProcessBeyondATrigramIsDrawnAsItsOwnSteps() throws IOException {
    work.write(
        "orders.txt",
        "open card pack ship receipt\n".repeat(400)
            + "open invoice pack ship remind\n".repeat(200));
    work.run("fit symbols --input @orders.txt --model @m.json");

    assertThat(
            Pattern.compile("-> q\\d+ \\[label=\"(\\w+) : [01]\\.")
                .matcher(work.run("inspect @m.json --dot"))
                .results()
                .map(edge -> edge.group(1)))
        .containsExactlyInAnyOrder(
            "open", "card", "invoice", "pack", "pack", "ship", "ship", "receipt", "remind");
  }

  @Test
  void aModelFarBehindItsBaselineFailsTheGate() throws IOException {
    work.save("m.json", Automata.oneState(0.89, 0.01, 0.1));
    work.write("b.txt", "b b b\n");

    assertThat(work.run("evaluate --model @m.json --input @b.txt")).contains("behind", "uniform");
    work.assertExits(4, "evaluate --model @m.json --input @b.txt --must-beat-baseline", "trigram");
  }

  @Test
  void theDistributedSvdGivesTheLocalModel() throws IOException {
    sampleATarget();
    TestSpark.spark();
    work.run(FIT + "@local.json --no-refine --svd local");
    work.run(FIT + "@spark.json --no-refine --svd distributed");

    Automata.assertSameWeights(work.automaton("spark.json"), work.automaton("local.json"), 1e-9);
  }

  @Test
  void operationsComposeThroughFiles() throws IOException {
    WeightedAutomaton f = Automata.signed(new Random(0), 2, Automata.ABC);
    WeightedAutomaton g = Automata.signed(new Random(1), 3, List.of("b", "z"));
    work.save("f", f);
    work.save("g", g);

    work.run("automaton product @f @g --output @product");
    work.run("automaton sum @f @g @g --weights 1,2,-2 --output @padded");
    work.run("automaton minimize @padded --output @small");
    JsonNode different = work.json("automaton equivalent @f @product");

    assertThat(work.automaton("product").weight(List.of("b")))
        .isCloseTo(f.weight(List.of("b")) * g.weight(List.of("b")), within(1e-14));
    assertThat(work.automaton("padded").states()).isEqualTo(8);
    assertThat(work.automaton("small").states()).isEqualTo(2);
    assertThat(work.json("automaton equivalent @f @small").get("equivalent").asBoolean()).isTrue();
    assertThat(different.get("equivalent").asBoolean()).isFalse();
    assertThat(different.get("string").size()).isZero();
    assertThat(different.at("/weights/0").doubleValue()).isEqualTo(f.weight(List.of()));
  }

  @Test
  void sumsThatDivergeAreRefused() throws IOException {
    work.save("f", Automata.oneState(1, 1, 1));
    work.save("g", Automata.oneState(0.25, 0.25, 0.5));

    work.assertExits(3, "automaton distance @f @g", "diverge");
    work.assertExits(3, "automaton mass @f", "diverge");
    work.assertExits(3, "automaton sample @f --output @strings", "diverge");
    assertThat(work.folder().resolve("strings")).doesNotExist();
  }

  /**
   * The prefix weights of the automaton with one state that weighs a, b and the end 0.5, 0.25 and
   * 0.25.
   */
  @Test
  void aPrefixAutomatonOfScikitSplearnIsImportedAsOneOfStrings() throws IOException {
    work.write("splearn.json", SymbolMutationTest.SPLEARN);
    work.run("automaton import @splearn.json --output @m.json");

    assertThat(work.automaton("m.json").weight(List.of("0", "1"))).isEqualTo(0.5 * 0.25 * 0.25);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 6, 7, 9, 10, 12, 14, 20, 21, 24, 26, 34, 39, 43, 45})
  void anImportedTargetReproducesItsSolution(int problem) throws IOException {
    String stem = "pautomac/" + problem + ".pautomac";
    Path test = PublicData.file(stem + ".test");
    Path solved = PublicData.file(stem + "_solution.txt");
    work.run("automaton import {} --output @m.json", PublicData.file(stem + "_model.txt"));

    double[] weights =
        work.predict("--model @m.json --input {}", test).stream()
            .mapToDouble(row -> row.get("weight").doubleValue())
            .toArray();
    JsonNode figures =
        work.json("evaluate --model @m.json --input {} --solution {} --json", test, solved);

    List<String> solution = Files.readAllLines(solved);
    double total = Arrays.stream(weights).sum();
    assertThat(weights).hasSize(solution.size() - 1);
    for (int i = 0; i < weights.length; i++) {
      assertThat(weights[i] / total)
          .isCloseTo(Double.parseDouble(solution.get(i + 1)), withinPercentage(1e-6));
    }
    assertThat(figures.get("excess_percent").doubleValue()).isCloseTo(0, within(1e-6));
  }

  @Test
  void aSolutionOfAnotherTestFileIsRefused() throws IOException {
    work.save("m.json", Automata.oneState(0.25, 0.25, 0.5));
    work.write("test", "a\nb\na b\n");
    work.write("solution", "2\n0.5\n0.5\n");

    work.assertExits(
        3,
        "evaluate --model @m.json --input @test --solution @solution",
        "2 probabilities",
        "3 test strings");
  }
}
