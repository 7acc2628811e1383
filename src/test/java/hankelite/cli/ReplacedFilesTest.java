package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.cli.generate.GenerateCommand;
import hankelite.cli.job.Writes;
import hankelite.testing.SmallHeap;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** A slip in a path must not cost a file that is hard to make again. */
final class ReplacedFilesTest {
  @TempDir Path folder;
  private Workspace work;

  @BeforeEach
  void makeAModelAndStatistics() throws IOException {
    work = new Workspace(folder);
    work.write("strings.txt", "a b\nb a a\nb\n");
    work.run("stats symbols --input @strings.txt --batch monday --output @monday.stats");
    work.run("generate automaton --output @m.json");
  }

  @Test
  void anOutputOfAnotherKindNeverReplacesItsInput() throws IOException {
    work.write("target.txt", "I: (state)\n(0) 1\nF: (state)\n(0) 1\n");
    for (String command :
        List.of(
            "fit stats --input @*.stats --model @monday.stats",
            "automaton sample @m.json --output @m.json",
            "automaton import @target.txt --output @target.txt")) {
      work.assertExits(2, command, "would replace the input");
    }
  }

  @Test
  void noSideOutputReplacesAnInputEvenAfterWrongUsage() throws IOException {
    Path strings = folder.resolve("strings.txt");
    Files.createSymbolicLink(folder.resolve("link.txt"), strings);
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("days")).resolve("a"), strings);
    String model = Files.readString(folder.resolve("m.json"));
    String evaluate = "evaluate --model @m.json ";

    for (String input : List.of("@strings.txt", "@str*.txt", "@link.txt", "@days")) {
      for (String result : List.of("@strings.txt", "@link.txt", "@m.json")) {
        String flags = input + " --result-file " + result;
        work.assertExits(3, evaluate + "--input " + flags, "would replace the input");
        work.assertExits(2, evaluate + "--inptu " + flags, "--input?", "would replace the input");
      }
    }
    for (String command :
        List.of(
            evaluate + "--input @m.json --solution @strings.txt --result-file @strings.txt",
            "experiment addition --output @out --config @strings.txt --result-file @strings.txt",
            "automaton mass @m.json --result-file @m.json",
            "inspect @m.json --result-file @m.json")) {
      work.assertExits(3, command, "would replace the input");
    }

    assertThat(strings).hasContent("a b\nb a a\nb\n");
    assertThat(folder.resolve("m.json")).hasContent(model);
  }

  @Test
  void noOutputReplacesAModelOrSettings() throws IOException {
    for (String name : List.of("m.csv", "m.html", "live.as-of", "addition.svg")) {
      Files.copy(folder.resolve("m.json"), folder.resolve(name));
    }
    for (String command :
        List.of(
            "predict --model @m.csv --input @strings.txt --output @m.csv",
            "report --model @m.html --output @m.html",
            "publish --model @live.as-of --output @live --as-of 1",
            "experiment addition --config @addition.svg --output @.")) {
      work.assertExits(3, command, "would replace the input");
    }
    work.assertExits(3, "demo --output @. --result-file @model.json", "would replace the output");
    work.write("model.json", "mine");
    work.assertExits(3, "demo --output @.", "model.json", "not from an earlier demo");
  }

  @Test
  void noOutputReplacesAnother() throws IOException {
    Files.createSymbolicLink(folder.resolve("link.json"), folder.resolve("new.json"));
    for (String command :
        List.of(
            "fit symbols --input @strings.txt --model @new.json --result-file @new.json",
            "generate automaton --output @new.json --result-file @link.json",
            "publish --model @m.json --output @new.json --as-of 1 --result-file @new.json.as-of")) {
      work.assertExits(3, command, "would replace the output");
    }
    assertThat(folder.resolve("new.json")).doesNotExist();
  }

  @Test
  void whatLosesNothingIsAllowed() {
    work.run("stats symbols --input @strings.txt --batch tuesday --output @tuesday.stats");
    work.run("merge --input @*.stats --output @monday.stats --result-file @result.json");
    work.run("automaton minimize @m.json --output @m.json --result-file @result.json");
    work.assertExits(2, "inspect @. --nonsense --result-file @result.json", "--nonsense");

    assertThat(work.run("inspect @monday.stats")).contains("tuesday");
    assertThat(folder.resolve("result.json")).content().contains("--nonsense");
  }

  @Test
  void everyOptionThatWritesIsDeclared() {
    assertOutputsAreDeclared(Shell.commandLine(Main.commands()));
  }

  private static void assertOutputsAreDeclared(CommandLine line) {
    OptionSpec output = line.getCommandSpec().findOption("--output");
    // What generate writes depends on its kind, so it declares that itself.
    if (output != null && !(line.getCommand() instanceof GenerateCommand)) {
      assertThat(((Field) output.userObject()).getAnnotation(Writes.class))
          .as(line.getCommandName())
          .isNotNull();
    }
    line.getSubcommands().values().forEach(ReplacedFilesTest::assertOutputsAreDeclared);
  }

  @Test
  void onlyAWholeAndLaterModelIsPublished() throws IOException {
    String model = Files.readString(folder.resolve("m.json"));
    work.write("cut.json", model.substring(0, model.length() / 2));
    work.run("generate automaton --seed 1 --output @earlier.json");
    work.run("publish --model @m.json --output @live.json --as-of 2");

    work.assertExits(3, "publish --model @cut.json --output @live.json --as-of 3", "cut.json");
    work.assertExits(3, "publish --model @monday.stats --output @live.json --as-of 3", "fit stats");
    assertThat(work.run("publish --model @earlier.json --output @live.json --as-of 1"))
        .startsWith("Kept");

    assertThat(folder.resolve("live.json")).hasContent(model);
    assertThat(folder.resolve("live.json.as-of")).hasContent("2");
  }

  @Test
  void inputsListedWithCommasAreKept() {
    work.assertExits(
        3,
        "evaluate --model @m.json --input @strings.txt,more.txt --result-file @strings.txt",
        "would replace the input");
    assertThat(folder.resolve("strings.txt")).hasContent("a b\nb a a\nb\n");
  }

  @ParameterizedTest
  @CsvSource({
    "in, in/p.csv, true",
    "in/*, in/p.jsonl, true",
    "in/*.txt, in/p.csv, false",
    "in, in/_out, true",
    "in, in/_out/p.csv, false",
    "in, p.csv, false"
  })
  void anOutputThatWouldBeReadAsInputIsWarnedOf(String input, String output, boolean warned)
      throws IOException {
    Files.createDirectory(folder.resolve("in"));
    work.write("in/a.txt", "a b\n");

    Workspace.Result result =
        work.attempt("stats symbols --batch a --input @" + input + " --output @" + output);

    assertThat(result.exitCode()).as(result.err()).isZero();
    assertThat(result.err().contains("later runs will read it")).isEqualTo(warned);
  }

  @Test
  void noTableIsWrittenWhereALaterRunWouldReadItAsData() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    work.write("in/a.txt", "a b\n");

    work.assertExits(2, "predict --model @m.json --input @in --output @in/p.csv", "as data");

    assertThat(folder.resolve("in").toFile().list()).containsExactly("a.txt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--input - --output w.csv < w.csv", "--input w.csv --output - >> w.csv"})
  @EnabledOnOs(OS.LINUX)
  void aFileBehindAStandardStreamIsNotReplacedEither(String flags) throws Exception {
    Path fixture = Path.of("src/test/resources/promises/v2/alarms").toAbsolutePath();
    Path rows = Files.copy(fixture.resolve("series.csv"), folder.resolve("w.csv"));
    var command =
        new ArrayList<>(
            List.of("sh", "-c", "\"$@\" " + flags.replace("w.csv", "\"$0\""), rows.toString()));
    command.addAll(SmallHeap.command(Main.class));
    command.addAll(List.of("detect", "--model", fixture.resolve("series.json").toString()));

    Process run = new ProcessBuilder(command).start();

    assertThat(run.errorReader().lines())
        .anyMatch(line -> line.contains("would replace the input"));
    assertThat(run.waitFor()).isEqualTo(2);
    assertThat(rows).hasSameBinaryContentAs(fixture.resolve("series.csv"));
  }
}
