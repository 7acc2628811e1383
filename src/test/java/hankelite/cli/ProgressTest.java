package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.cli.job.JobCommand;
import hankelite.internal.exec.Progress;
import hankelite.internal.exec.ProgressLines;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.SparkEngine;
import hankelite.testing.Meters;
import hankelite.testing.TestSpark;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What each kind of fit says while it runs, on a clock so fast that every event gets a line. */
final class ProgressTest {
  private static final String SERIES = "fit series --input @in.csv --inputs u --outputs y ";

  private final Workspace work;

  ProgressTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  /** Returns the lines of a fit, having checked that it goes through so many steps in order. */
  private List<String> lines(String command, int steps, Function<Progress, Session> open) {
    var lines = new ArrayList<String>();
    var minutes = new AtomicLong();
    var progress =
        new ProgressLines(lines::add, () -> TimeUnit.MINUTES.toNanos(minutes.incrementAndGet()));
    List<CommandLine> parsed =
        Shell.commandLine(Main.commands())
            .parseArgs(work.arguments(command + " --model @m.json"))
            .asCommandLineList();
    try (Session session = open.apply(progress)) {
      JobCommand job = parsed.get(parsed.size() - 1).getCommand();
      job.run(session, new PrintWriter(Writer.nullWriter()));
    }
    List<String> named =
        lines.stream()
            .filter(line -> line.startsWith("Step "))
            .map(line -> line.split(",")[0])
            .toList();
    assertThat(named).isSorted();
    assertThat(named.stream().distinct())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, steps).mapToObj(k -> "Step " + k + " of " + steps).toList());
    assertThat(lines).noneMatch(line -> line.matches(".*\\b(\\d+) of (about )?\\1 .*"));
    return lines;
  }

  private static void assertEstimates(List<String> lines, String... steps) {
    for (String step : steps) {
      assertThat(lines)
          .anyMatch(
              line -> line.matches("Step .*, " + step + ".*: \\d+ of .* left in this step.*"));
    }
  }

  @Test
  void examples() {
    work.run(
        "generate random-rnn --states 2 --input-size 2 --examples 200 --noise 0.1 --output"
            + " @in.jsonl");
    for (String flag : List.of("", "--no-refine")) {
      assertEstimates(lines("fit examples --input @in.jsonl " + flag, 4, Session::new), "choosing");
    }
  }

  @Test
  void seriesAndTheirStatistics() {
    work.run("generate series --rows 300 --noise 0.05 --output @in.csv");
    assertEstimates(lines(SERIES + "--window 2", 4, Session::new), "choosing");
    work.run(
        "stats series --input @in.csv --inputs u --outputs y --window 2 --batch a --output"
            + " @a.stats");
    assertEstimates(lines("fit stats --input @a.stats", 2, Session::new), "choosing");
  }

  @Test
  @Tag("slow")
  void freeRuns() {
    work.run("generate series --rows 300 --noise 0.05 --output @in.csv");
    assertEstimates(
        lines(SERIES + "--simulate --states 2", 7, Session::new), "racing", "tuning the best");
  }

  @Test
  void symbols() throws IOException {
    var random = new Random(0);
    var text = new StringBuilder();
    IntStream.range(0, 100)
        .forEach(k -> text.append("a b ".repeat(random.nextInt(9))).append("c\n"));
    work.write("in.txt", text.toString());
    assertEstimates(lines("fit symbols --input @in.txt", 5, Session::new), "refining by EM");
  }

  @Test
  void forecasts() throws IOException {
    work.write(
        "in.csv", "id,t,y\n" + Meters.lines("a", Meters.seasonal(new Random(0), 120, 6), t -> t));
    assertEstimates(
        lines("fit forecast --input @in.csv --outputs y --steps 2", 4, Session::new),
        "learning what the ids share");
  }

  @Test
  @Tag("slow")
  void onSparkAFitHasTheSameSteps() {
    work.run("generate series --rows 300 --noise 0.05 --output @in.csv");
    assertEstimates(
        lines(
            SERIES + "--window 2 --partitions 4",
            4,
            progress -> new Session(TestSpark.spark(), progress)),
        "choosing");
  }

  @Test
  @Tag("slow")
  void onSparkAPassCountsItsOwnTasksAlone() {
    var seen = new CopyOnWriteArrayList<String>();
    var engine =
        new SparkEngine(
            TestSpark.spark(),
            new Progress() {
              @Override
              public void advance(String activity, long done, long total) {
                seen.add(activity + " " + done + "/" + total);
              }
            });
    var context = TestSpark.spark().sparkContext();

    engine.run(
        "summing",
        () -> {
          engine.unwrap(engine.distribute(List.of(1, 2, 3))).count();
          context.setJobDescription("the caller's own job");
          engine.unwrap(engine.distribute(List.of(1, 2, 3, 4, 5))).count();
          context.listenerBus().waitUntilEmpty();
          return 0;
        });

    assertThat(seen.stream().distinct())
        .containsExactly("summing 0/3", "summing 1/3", "summing 2/3", "summing 3/3");
  }
}
