package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * How the rows of a table are read. The model predicts the last level plus the valve, so its
 * predictions show what was read and in which order.
 */
final class TableReadingTest {
  private static final String FIT = "fit series --window 1 --no-refine --model @m.json ";

  private final Workspace work;

  TableReadingTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  private static String tank(String header) {
    var random = new Random(0);
    var text = new StringBuilder(header + "\n");
    int level = 0;
    for (int t = 0; t < 200; t++) {
      int valve = random.nextInt(9) - 4;
      level += valve;
      text.append("a," + t + "," + valve + "," + level + "\n");
    }
    return text.toString();
  }

  @BeforeEach
  void fitTheTank() throws IOException {
    work.write("train.csv", tank("id,t,valve,level"));
    work.run(FIT + "--input @train.csv --id id --time t --inputs valve --outputs level");
  }

  /** Returns each row's prediction to one decimal, or a dash. Lines are separated by slashes. */
  private String predicted(String lines, String flags) throws IOException {
    work.write("in.csv", lines.replace(" / ", "\n"));
    return work.predict("--model @m.json --input @in.csv " + flags).stream()
        .map(row -> row.get("level_predicted"))
        .map(value -> value.isNull() ? "-" : "" + Math.round(10 * value.asDouble()) / 10.0)
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 40})
  void timesSortAsNumbersAndTiesKeepFileOrder(int partitions) throws IOException {
    String rows = "p,10,1,30 / q,1,1,70 / p,11,1,50 / p,9,1,20 / p,8,1,10 / p,10,1,40";

    assertThat(predicted("id,t,valve,level / " + rows, "--partitions " + partitions))
        .isEqualTo("21.0 - 41.0 11.0 - 31.0");
  }

  @Test
  void idsAreText() throws IOException {
    String rows = "007,1,1,10 / 7,2,1,20 / 7.0,3,1,30 / NA,4,1,40 / NA,5,1,50";

    assertThat(predicted("id,t,valve,level / " + rows, "")).isEqualTo("- - - - 41.0");
    assertThat(work.predict("--model @m.json --input @in.csv"))
        .map(row -> row.get("id").asText())
        .containsExactly("007", "7", "7.0", "NA", "NA");
  }

  @Test
  void idsThatLookTheSameAreOne() throws IOException {
    assertThat(predicted("id,t,valve,level / \u00E9 1,1,1,10 / e\u0301\u00A01,2,1,20", ""))
        .isEqualTo("- 11.0");
  }

  @Test
  void columnsAreBoundByNameInEachFile() throws IOException {
    work.write("later.csv", "t;LEVEL;id;valve\n2;52;a;0,3\n");

    assertThat(predicted("id,t,valve,level / a,1,0.1,50", "@later.csv")).isEqualTo("- 50.3");
  }

  @Test
  void decimalCommasAreNotMissingValues() throws IOException {
    String rows = "a;1;0;4,5 / a;2;0;-999 / a;3;0;6 / a;4;0;7";

    assertThat(predicted("id;t;valve;level / " + rows, "--missing -999")).isEqualTo("- 4.5 - 6.0");
  }

  @Test
  void anAmbiguousCellIsNamedWithTheFlagThatSettlesIt() throws IOException {
    String predict = "predict --model @m.json --input @in.csv --output @out.csv";
    work.write("in.csv", "id;t;valve;level\na;01/02/2024;0;1,500\na;02/01/2024;0;2\n");

    work.assertExits(3, predict, "line 2, column 'level': '1,500'", "--thousands-comma");
    work.assertExits(3, predict + " --decimal-comma", "'01/02/2024'", "--date-order");
  }

  @Test
  void anyColumnNameIsUsableAndNoneIsRunByASpreadsheet() throws IOException {
    work.write("train.csv", tank("id,t,S1.out(mV),=1+1").replace("\na,", "\n@cmd,"));
    work.run(FIT + "--input @train.csv --inputs s1.OUT(mv) --outputs =1+1");
    work.run("predict --model @m.json --input @train.csv --output @out.csv");

    assertThat(Files.readString(work.folder().resolve("out.csv")))
        .startsWith("id,t,S1.out(mV),'=1+1,'=1+1_predicted,")
        .contains("\n'@cmd,")
        .doesNotContainPattern("[\n,][=@]");
    work.assertExits(
        3, FIT + "--input @train.csv --outputs S1.out", "nearest names are 'S1.out(mV)'");
  }

  @Test
  void aRowOfTotalsIsNotLearnedFrom() throws IOException {
    work.write("totals.csv", tank("id,t,valve,level") + "Total,,12,3456\n\n");
    work.write("region.csv", tank("id,t,valve,level") + "Total,1,1,5\nTotal,2,1,6\n");

    work.assertExits(3, FIT + "--input @totals.csv --outputs level", "line 202", "'Total'");
    work.run(FIT + "--input @region.csv --outputs level");
  }

  @ParameterizedTest
  @ValueSource(strings = {"45%", "$4.50", "4.5 kW", "21°C"})
  void quantitiesAreNotTakenForLevels(String cell) throws IOException {
    work.write("units.csv", tank("id,t,valve,level").replace("\na,", "\n" + cell + ","));

    work.assertExits(
        3, FIT + "--input @units.csv --inputs id --outputs level", cell, "--categories");
  }

  @Test
  void labelsThatLookAlikeGetAWarning() throws IOException {
    work.write(
        "modes.csv",
        tank("id,t,valve,level").replace("\na,1", "\nEco.,1").replace("\na,", "\neco,"));

    for (String fit :
        List.of(
            FIT + "--inputs id --outputs level",
            "fit symbols --id t --symbol id --model @m.json")) {
      work.assertExits(0, fit + " --input @modes.csv", "'Eco.' and 'eco' look alike");
    }
  }

  @Test
  void aBadCellInRow900000IsNamed() throws IOException {
    var text = new StringBuilder("t,level\n");
    for (int row = 1; row <= 900_100; row++) {
      text.append(row).append(row == 900_000 ? ",4.5x\n" : ",4.5\n");
    }
    work.write("large.csv", text.toString());

    work.assertExits(
        3,
        FIT + "--input @large.csv --outputs level",
        "large.csv, line 900001, column 'level': '4.5x'");
  }

  @Test
  void everythingWrittenIsTheSameInAnotherLocaleAndTimeZone() throws IOException {
    // The clocks of Berlin skip the half hour that starts at 02:30 on this night.
    LocalDateTime start = LocalDateTime.parse("2023-03-26T00:10");
    work.write(
        "timed.csv",
        Pattern.compile("\na,(\\d+),")
            .matcher(tank("ID,TIME,VALVE,LEVEL"))
            .replaceAll(
                row -> "\na," + start.plusMinutes(20 * Long.parseLong(row.group(1))) + ","));
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    List<String> home = everythingWritten();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
      for (String abroad : List.of("tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(abroad));
        assertThat(everythingWritten()).isEqualTo(home);
      }
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  private List<String> everythingWritten() throws IOException {
    String use = " --model @m.json --input @timed.csv";
    var written = new ArrayList<String>();
    written.add(
        work.run(FIT + "--input @timed.csv --id id --time time --inputs valve --outputs level"));
    written.add(work.run("evaluate --from 2023-03-26T02:30" + use));
    written.add(work.run("predict --output @out.csv" + use));
    written.add(work.run("report --output @out.html" + use));
    for (String file : List.of("m.json", "out.csv", "out.html")) {
      written.add(Files.readString(work.folder().resolve(file)));
    }
    return written;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "silverbox.csv | --inputs V1 --outputs V2 | 131072",
        "cstr.dat | --time 1 --inputs 2 --outputs 3,4 | 7500",
        "tanks.csv | --inputs uEst --outputs yEst | 1024",
        "beijing.csv | --inputs cbwd --past DEWP --outputs pm2.5 | 43824",
        "ETTh1.csv | --time date --past HUFL --outputs OT | 17420"
      })
  void publicSeriesWorkUnedited(String name, String columns, int rows) throws IOException {
    Path file = PublicData.file("series/" + name);
    work.run(FIT + "--input {} " + columns, file);

    JsonNode figures = work.json("evaluate --json --model @m.json --input {}", file);

    assertThat(figures.get("rows").asInt()).isGreaterThan(9 * rows / 10);
    assertThat(figures.get("rows").asInt() + figures.get("rows_skipped").asInt()).isEqualTo(rows);
  }
}
