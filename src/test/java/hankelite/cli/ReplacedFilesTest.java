package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
