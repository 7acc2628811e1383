package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.TestSpark;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partition folders and Spark's sources, through the commands. */
@Tag("slow")
final class InputFlagsTest {
  @TempDir Path folder;

  private Workspace plants() throws IOException {
    var work = new Workspace(folder);
    var random = new Random(1);
    for (String machine : new String[] {"a", "b"}) {
      var text = new StringBuilder("t,u,y,job,event\n");
      double y = 0;
      for (int t = 0; t < 200; t++) {
        double u = random.nextInt(100);
        y = y / 2 + u;
        text.append(t + "," + u + "," + y + "," + machine + t / 4 + ",e" + t % 3 + "\n");
      }
      Files.createDirectories(folder.resolve("in/machine=" + machine));
      work.write("in/machine=" + machine + "/rows.csv", text.toString());
    }
    return work;
  }

  @Test
  void aSourceGivesWhatItsFilesGive() throws IOException {
    TestSpark.spark();
    Workspace work = plants();
    work.run(
        "fit series --input @in --id machine --time t --inputs u --outputs y --window 2"
            + " --no-refine --model @series.json");
    work.run("fit symbols --input @in --id job --symbol event --no-refine --model @symbols.json");

    assertThat(work.predict("--model @series.json --source csv --input @in"))
        .isEqualTo(work.predict("--model @series.json --input @in"))
        .last()
        .satisfies(row -> assertThat(row.get("machine").asText()).isEqualTo("b"));
    assertThat(work.predict("--model @symbols.json --source csv --input @in"))
        .isEqualTo(work.predict("--model @symbols.json --input @in"))
        .hasSize(100);
    assertThat(
            work.attempt(
                    "predict --model @series.json --source csv --input @in --output"
                        + " @in/machine=a/rows.csv")
                .err())
        .contains("would replace the input");
    TestSpark.spark().range(1).write().orc(folder + "/orc");
    work.assertExits(
        2, "fit symbols --source orc --input @orc --format lines --model @m.json", "event table");
  }

  @Test
  void aTableTakesThePlaceOfInput() {
    var work = new Workspace(folder);

    work.assertExits(2, "fit examples --table t --input @in --model @m.json", "only one");
    work.assertExits(2, "fit examples --source delta --model @m.json", "--input");
  }

  @Test
  void noOutputReplacesAFileOfATable() throws IOException {
    Workspace work = plants();
    String columns = " --id job --symbol event ";
    work.run("fit symbols --input @in --no-refine --model @m.json" + columns);
    var rows = TestSpark.spark().read().option("header", true).csv(folder + "/in");
    rows.coalesce(1).write().option("path", folder + "/kept").saveAsTable("kept");
    Path part = Path.of(URI.create(TestSpark.spark().table("kept").inputFiles()[0]));
    byte[] before = Files.readAllBytes(part);

    try {
      for (String table : List.of("kept", "parquet.`" + part + "`")) {
        String input = " --table " + table + columns;
        work.assertExits(2, "fit symbols --model " + part + input, "would replace the input");
        work.assertExits(2, "stats symbols --batch a --output " + part + input, "would replace");
        String evaluate = "evaluate --result-file " + part + input;
        work.assertExits(3, evaluate + "--model @m.json", "would replace the input");
        work.assertExits(3, evaluate + "--model @absent.json", "left as it is");
        work.assertExits(2, evaluate + "--nonsense", "left as it is");
      }
      String beside = "predict --model @m.json --table kept --output @kept/p.csv";
      work.assertExits(2, beside, "later runs would read it");
      work.run("evaluate --model @m.json --table kept --result-file @result.json");
    } finally {
      TestSpark.spark().sql("DROP TABLE kept");
    }
    assertThat(part).hasBinaryContent(before);

    Files.createDirectory(folder.resolve("kept/_delta_log"));
    for (String input :
        List.of(
            "--table parquet.`" + folder + "/kept`",
            "--source org.apache.spark.sql.parquet --input @kept")) {
      work.assertExits(3, "evaluate --model @m.json " + input, "is a Delta table");
    }
  }
}
