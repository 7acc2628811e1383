package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import hankelite.model.CaseRunner;
import hankelite.model.SeriesModel;
import hankelite.model.SymbolModel;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Files of every release go on opening, and a change to the public surface is seen. */
class PromisesTest {
  private static final Path PROMISES = Path.of("src/test/resources/promises");
  private static final Set<String> PUBLIC =
      Set.of("hankelite", "hankelite.model", "hankelite.local", "hankelite.ml");

  @Test
  void thePublicSurfaceIsTheListedOne() throws IOException {
    var surface = new TreeSet<String>();
    new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("hankelite").stream()
            .filter(type -> PUBLIC.contains(type.getPackageName()))
            .map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .flatMap(PromisesTest::members)
            .forEach(surface::add);
    flags(Shell.commandLine(Main.commands()).getCommandSpec()).forEach(surface::add);
    Files.write(Path.of("target/surface.txt"), surface);

    assertThat(surface)
        .as("Copy target/surface.txt over the listing to accept this change")
        .containsExactlyElementsOf(Files.readAllLines(PROMISES.resolve("surface.txt")));
  }

  /** Lists what a type offers, with what it inherits from our own classes. */
  private static Stream<String> members(Class<?> type) {
    Stream<String> methods =
        Arrays.stream(type.getMethods())
            .filter(
                method ->
                    method.getDeclaringClass().getName().startsWith("hankelite")
                        && !method.isSynthetic())
            .map(Method::toGenericString);
    return Stream.of(
            Stream.of(type.toGenericString()),
            methods,
            Arrays.stream(type.getConstructors()).map(Constructor::toGenericString),
            Arrays.stream(type.getFields()).map(Field::toGenericString))
        .flatMap(lines -> lines)
        .map(
            line ->
                type.getName()
                    + ": "
                    + line.replaceAll("public |\\b(?:[a-z]\\w*\\.)+(?=[A-Z])", ""));
  }

  private static Stream<String> flags(CommandSpec command) {
    Stream<String> own =
        command.args().stream()
            .map(
                arg ->
                    "%s: %s%s"
                        .formatted(
                            command.qualifiedName(),
                            arg instanceof OptionSpec option
                                ? String.join(" ", option.names())
                                : arg.paramLabel(),
                            arg.required() ? " (required)" : ""));
    return Stream.concat(
        own, command.subcommands().values().stream().flatMap(sub -> flags(sub.getCommandSpec())));
  }

  static Stream<Path> fixtures() throws IOException {
    try (Stream<Path> files = Files.walk(PROMISES)) {
      return files
          .filter(file -> file.endsWith("predicted.jsonl"))
          .filter(file -> Files.exists(file.resolveSibling("model.json")))
          .map(Path::getParent)
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void filesOfEveryVersionOpenAndPredictAsTheyDid(Path fixture, @TempDir Path folder)
      throws IOException {
    var work = new Workspace(folder);
    Path input = fixture.resolve("input.jsonl");
    List<JsonNode> promised = rows(fixture.resolve("predicted.jsonl"));
    assertThat(promised).isNotEmpty();

    assertClose(
        work.predict("--model {} --input {}", fixture.resolve("model.json"), input),
        promised,
        1e-10);

    // The learner may improve, but the sums must still hold the same system.
    work.run("fit stats --input {} --model @refitted.json", fixture.resolve("day.stats"));
    assertThat(
            work.json("evaluate --model @refitted.json --input {} --json", input)
                .get("passed")
                .asBoolean())
        .isTrue();
    assertThat(work.json("inspect {} --json", fixture.resolve("day.stats")))
        .isEqualTo(new ObjectMapper().readTree(fixture.resolve("day.json").toFile()));
  }

  @ParameterizedTest
  @CsvSource({"ended,''", "open,--open"})
  void modelsOfSymbolsOfVersion2RaiseTheAlarmsThatTheyDid(
      String answer, String flags, @TempDir Path folder) throws IOException {
    List<JsonNode> promised = rows(PROMISES.resolve("v2/alarms/" + answer + ".jsonl"));

    assertThat(promised).extracting(row -> row.get("alarm").asInt()).contains(0, 1);
    assertClose(alarmsOfVersion2("symbols", flags, folder), promised, 1e-9);
  }

  @Test
  void aModelOfASeriesOfVersion2FindsTheFaultThatItDidWithTodaysScore(@TempDir Path folder)
      throws IOException {
    List<JsonNode> promised = rows(PROMISES.resolve("v2/alarms/series.jsonl"));

    List<JsonNode> found = alarmsOfVersion2("series", "", folder);

    assertThat(promised).extracting(row -> row.get("alarm").asInt()).contains(0, 1);
    promised.forEach(row -> ((ObjectNode) row).remove("score"));
    assertClose(found, promised, 0);
  }

  @Test
  void aModelWithDurationsOfVersion3AnswersAsItDidAndItsRunnerGoesOn(@TempDir Path folder)
      throws IOException {
    Path fixture = PROMISES.resolve("v3/cases");
    List<JsonNode> promised = rows(fixture.resolve("remaining.jsonl"));
    assertClose(
        new Workspace(folder)
            .predict(
                "--model {} --input {} --next 1 --remaining --deadline 30h",
                fixture.resolve("model.json"),
                fixture.resolve("open.csv")),
        promised,
        1e-10);
    CaseRunner runner = ((SymbolModel) ModelFiles.load(fixture.resolve("model.json"))).runner();
    runner.restore(Files.readAllBytes(fixture.resolve("runner.state")));
    assertThat(runner.durations().untilEnd(0.5))
        .isCloseTo(promised.get(0).get("remaining_predicted").asDouble(), within(1e-6));
  }

  @Test
  void aRunnerOfVersion3GoesOnWithItsOpenIncidents() throws IOException {
    Path fixture = PROMISES.resolve("v3/alarms");
    var runner =
        SeriesRunner.of((SeriesModel) ModelFiles.load(fixture.resolve("series.json")), 0.01);

    runner.restore(Files.readAllBytes(fixture.resolve("runner.state")));
    runner.read(100, new double[] {0, 0, 0, Double.NaN}, new String[0]);

    assertThat(runner.score()).isCloseTo(1749.0101691671357, within(1e-9));
    assertThat(runner.openIncidents())
        .extracting(open -> open.kind() + " " + open.cause() + " " + open.start())
        .containsExactly("unusual a 80.0", "silent c 60.0");
  }

  private static List<JsonNode> alarmsOfVersion2(String kind, String flags, Path folder)
      throws IOException {
    Path fixture = PROMISES.resolve("v2/alarms");

    new Workspace(folder)
        .run(
            "detect --model {} --input {} --output @alarms.jsonl " + flags,
            fixture.resolve(kind + ".json"),
            fixture.resolve(kind + ".csv"));

    return rows(folder.resolve("alarms.jsonl"));
  }

  private static List<JsonNode> rows(Path file) throws IOException {
    try (var rows =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(file.toFile())) {
      return rows.readAll();
    }
  }

  private static void assertClose(
      List<JsonNode> actual, List<JsonNode> promised, double tolerance) {
    Comparator<JsonNode> nearly =
        (a, b) ->
            a.equals(b)
                    || (a.isNumber()
                        && b.isNumber()
                        && Math.abs(a.asDouble() - b.asDouble())
                            <= tolerance * (1 + Math.abs(b.asDouble())))
                ? 0
                : 1;
    assertThat(actual).hasSameSizeAs(promised);
    for (int row = 0; row < promised.size(); row++) {
      for (Map.Entry<String, JsonNode> column : promised.get(row).properties()) {
        assertThat(column.getValue().equals(nearly, actual.get(row).path(column.getKey())))
            .as("%s of row %d", column.getKey(), row)
            .isTrue();
      }
    }
  }
}
