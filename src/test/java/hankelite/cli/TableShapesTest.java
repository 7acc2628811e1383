package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tables with other columns, extra rows or damage are read as meant, or refused as what they are.
 */
final class TableShapesTest {
  private static final String FIT = "fit series --input @train.csv --model @m.json --outputs y ";
  private static final String QUICK_FIT = FIT + "--window 2 --no-refine ";

  private final Workspace work;
  private final Random random = new Random(0);

  TableShapesTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void columnsCanBeRenamedMatchedAndCutInTime() throws IOException {
    work.write(
        "train.csv",
        Plants.lagging(random, 600, (t, line) -> t < 300 ? t + ",1,5" : line)
            .replace("t,u,y", "t,temp1,temp2"));
    String summary =
        work.run(
            "fit series --input @train.csv --model @m.json --outputs temp* --time t --from 305"
                + " --until 505 --window 1");
    work.write("new.csv", "unit,hour,temp1,temp2\nb,1,0,1\na,2,0,1\nb,0,0,1\na,1,0,1\n");

    assertThat(summary).contains("rows used 200");
    assertThat(work.predict("--model @m.json --input @new.csv --id unit --time hour"))
        .map(row -> row.hasNonNull("temp1_predicted") && row.hasNonNull("temp2_predicted"))
        .containsExactly(true, true, false, false);
  }

  @Test
  void aRowOfDashesForUnitsNamesTheFlagThatSkipsIt() throws IOException {
    work.write("train.csv", Plants.of("t,u,y\n,-,-", 50, t -> t + ",1," + random.nextDouble()));
    work.assertExits(3, QUICK_FIT + "--time t", "--skip-rows 1");
  }

  @Test
  void aModelRemembersSkippedRowsAndWarnsWhenTheyAreData() throws IOException {
    var rows = new StringBuilder();
    for (int t = 0; t < 60; t++) {
      rows.append(t).append(',').append(Math.sin(t)).append('\n');
    }
    work.write("units.csv", "t,y\ns,m\n" + rows);
    work.write("clean.csv", "t,y\n" + rows);
    work.run("fit series --model @m.json --input @units.csv --outputs y --window 2 --skip-rows 1");
    String predict = "predict --model @m.json --output @p.csv --input ";

    assertThat(work.attempt(predict + "@units.csv").err()).doesNotContain("--skip-rows");
    work.assertExits(0, predict + "@clean.csv", "look like data", "--skip-rows 0");
    assertThat(work.predict("--model @m.json --input @clean.csv --skip-rows 0")).hasSize(60);
  }

  @ParameterizedTest
  @ValueSource(strings = {"20%02d", "2024-%02d", "1/%d/24", "20%02d [YR2001]", "Jan-%02d"})
  void aColumnForEachTimeIsNamedAsSuch(String time) throws IOException {
    String header =
        "country" + Plants.lines(12, t -> "," + time.formatted(t + 1)).replace("\n", "");
    work.write(
        "in.csv",
        header + "\n" + Plants.lines(60, id -> "c" + id + ("," + random.nextInt(99)).repeat(12)));

    for (String flags :
        new String[] {
          "forecast --steps 2 --id country --outputs *",
          "forecast --steps 2 --outputs *1*",
          "forecast --steps 2 --id country --time year --outputs value",
          "series --id country --outputs *"
        }) {
      work.assertExits(
          3, "fit " + flags + " --input @in.csv --model @m.json", "column for each time", "melt");
    }
  }

  @Test
  void sensorsThatAreNumberedLikeYearsAreStillSeries() throws IOException {
    IntFunction<String> values =
        t -> ",%s,%s,%s".formatted(random.nextInt(99), random.nextInt(99), random.nextInt(99));
    String fit = "fit forecast --steps 2 --outputs 200* --input @in.csv --model @m.json";

    work.write(
        "in.csv", "at,2001,2002,2003\n" + Plants.lines(50, t -> "9:" + (10 + t) + values.apply(t)));
    work.run(fit);
    work.write(
        "in.csv", "id,2001,2002,2003\n" + Plants.lines(80, t -> "p" + t % 2 + values.apply(t)));
    work.run(fit + " --id id");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4_096})
  void zerosAfterAPowerCutAreNotTakenForAnEncoding(int count) throws IOException {
    String zeros = "\0".repeat(count);
    String csv = "y\n" + Plants.lines(3_000, t -> "0." + t);
    String json = Plants.lines(3_001, t -> "{\"y\": 0." + t + "}");
    String[] damaged = {
      csv + zeros, csv + "0." + zeros, csv + zeros + "0.5\n", json + zeros, json + "{\"y" + zeros
    };
    for (String text : damaged) {
      work.write("in", text);

      work.assertExits(3, "fit series --input @in --outputs y --model @m.json", "line 3002", "NUL");
    }
    work.write("in", "y\0\n\0" + "1\0\n\0");
    work.assertExits(3, "fit series --input @in --outputs y --model @m.json", "--encoding");
  }
}
