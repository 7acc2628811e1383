package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With a master, every command runs on Spark, and writes what it writes without one. */
@Tag("slow")
class OnSparkTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "examples | --id run --time t --inputs u,v --outputs y --basis-length 1 | --per-step",
        "series | --time t --inputs u,event --outputs y --window 3 | --simulate",
        "symbols | --id run --time t --symbol event | --per-step"
      })
  void shuffledRowsGiveTheSameFiles(String kind, String flags, String mode) throws IOException {
    List<String> lines = new ArrayList<>(Plants.runs(900).lines().toList());
    Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
    Files.write(folder.resolve("rows.csv"), lines);
    String input = " --input @rows.csv --partitions 2 ";
    Map<String, String> commandOfFile = new LinkedHashMap<>();
    commandOfFile.put(
        "m.json",
        "fit %s %s --states 2 --no-refine".formatted(kind, flags) + input + "--model @m.json");
    commandOfFile.put(
        "day.stats",
        "stats %s %s --batch day --from 90".formatted(kind, flags) + input + "--output @day.stats");
    commandOfFile.put("out.csv", "predict --model @m.json " + mode + input + "--output @out.csv");
    commandOfFile.put("page.html", "report --model @m.json" + input + "--output @page.html");
    var work = new Workspace(folder);

    for (var step : commandOfFile.entrySet()) {
      work.run(step.getValue());
      Path file = folder.resolve(step.getKey());
      Path local = Files.move(file, folder.resolve("local-" + step.getKey()));
      work.runOnSpark(step.getValue());
      assertThat(file).hasSameBinaryContentAs(local);
    }
  }
}
