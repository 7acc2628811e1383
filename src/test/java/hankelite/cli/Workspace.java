package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.local.ModelFiles;
import hankelite.model.SymbolModel;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A folder in which tests run the command line. In a command, {@code @name} is a file of the
 * folder, and {@code {}} is the next of any other files.
 */
record Workspace(Path folder) {
  private static final ObjectMapper JSON = new ObjectMapper();

  record Result(int exitCode, String out, String err) {}

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  String[] arguments(String command, Path... others) {
    Iterator<Path> next = List.of(others).iterator();
    return Arrays.stream(command.strip().split(" +"))
        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
        .map(word -> word.equals("{}") ? next.next().toString() : word)
        .toArray(String[]::new);
  }

  Result attempt(String command, Path... others) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exitCode = Main.run(arguments(command, others), new PrintWriter(out), new PrintWriter(err));
    return new Result(exitCode, out.toString(), err.toString());
  }

  /** Returns what a command prints. It must succeed. */
  String run(String command, Path... others) {
    Result result = attempt(command, others);
    assertThat(result.exitCode()).as("%s%n%s", command, result.err()).isZero();
    return result.out();
  }

  /** Returns a command's notes and warnings. It must succeed. */
  String said(String command) {
    Result result = attempt(command);
    assertThat(result.exitCode()).as("%s%n%s", command, result.err()).isZero();
    return result.err();
  }

  /** Returns the error of {@code m.json} on a file. */
  double rmse(String file) throws IOException {
    return json("evaluate --json --model @m.json --input @" + file).get("rmse").asDouble();
  }

  JsonNode json(String command, Path... others) throws IOException {
    return JSON.readTree(run(command, others));
  }

  /** Returns the rows that {@code predict} writes with these flags. */
  List<JsonNode> predict(String flags, Path... others) throws IOException {
    run("predict --output @predicted.jsonl " + flags, others);
    try (var rows =
        JSON.readerFor(JsonNode.class)
            .<JsonNode>readValues(folder.resolve("predicted.jsonl").toFile())) {
      return rows.readAll();
    }
  }

  /** Runs a command with a master, and checks that Spark did some of its work. */
  void runOnSpark(String command) {
    var spark = TestSpark.spark().sparkContext();
    spark.setJobGroup(command, "", false);
    System.setProperty("spark.master", spark.master());
    try {
      run(command);
    } finally {
      System.clearProperty("spark.master");
      spark.clearJobGroup();
    }
    assertThat(spark.statusTracker().getJobIdsForGroup(command)).isNotEmpty();
  }

  void assertExits(int exitCode, String command, String... named) {
    Result result = attempt(command);
    assertThat(result.exitCode()).as("%s%n%s", command, result.err()).isEqualTo(exitCode);
    assertThat(result.err()).contains(named).doesNotContain("\tat ");
  }

  void save(String name, WeightedAutomaton automaton) throws IOException {
    ModelFiles.save(
        FittedAutomaton.of(automaton, SymbolColumns.NONE, "a test"), folder.resolve(name));
  }

  WeightedAutomaton automaton(String name) throws IOException {
    return ((SymbolModel) ModelFiles.load(folder.resolve(name))).automaton();
  }
}
