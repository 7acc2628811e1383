package hankelite.bench;

import com.sun.management.OperatingSystemMXBean;
import hankelite.internal.data.ExampleInput;
import hankelite.internal.data.InputFiles;
import hankelite.internal.data.Table;
import hankelite.internal.exec.Progress;
import hankelite.internal.fitted.ExampleColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.series.Windowing;
import hankelite.internal.spark.Session;
import hankelite.internal.stats.Batch;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;

/**
 * Prints the processor time that reading and predicting take for each row, as the least of several
 * runs in one process. Arguments: a folder for the files, and the number of examples.
 */
public final class ReadingSpeed {
  private static final int RUNS = 3;
  private static final int SERIES_ROWS_PER_EXAMPLE = 4;

  private ReadingSpeed() {}

  public static void main(String[] args) {
    String folder = args[0] + "/";
    long examples = Long.parseLong(args[1]);
    long rows = SERIES_ROWS_PER_EXAMPLE * examples;
    try (var session = new Session(Progress.SILENT)) {
      // Commands leave running a Spark that they did not start.
      session.spark();
      System.out.println("| Job | µs a row | Against rewriting |\n|---|---|---|");
      for (String name : List.of("examples.parquet", "examples.jsonl")) {
        run("generate random-rnn --lengths 7 --examples %d --output %s", examples, folder + name);
        double cost = cost(examples, () -> parse(session, folder + name));
        System.out.printf(Locale.ROOT, "| Read %s into batches | %.2f | |%n", name, cost);
      }
      run("generate random-rnn --output %strain.jsonl", folder);
      run("fit examples --input %1$strain.jsonl --model %1$sexamples.json --no-refine", folder);
      compare(session, folder, "examples", examples);

      run("generate series --rows %d --output %sseries.parquet", rows, folder);
      run("generate series --noise 0.01 --output %strain.csv", folder);
      run(
          "fit series --input %1$strain.csv --time t --inputs u --outputs y --window 5 --states 4"
              + " --model %1$sseries.json",
          folder);
      compare(session, folder, "series", rows);
      // A series' output has twice the columns of its input.
      double wide = rewrite(session, folder, folder + "predicted", rows);
      System.out.printf(
          Locale.ROOT, "| Rewrite those predictions with Spark SQL | %.2f | |%n", wide);
    }
  }

  private static void parse(Session session, String path) {
    Table table =
        Table.open(session, InputFiles.of(session, List.of(path)), ReadOptions.DEFAULT, List.of());
    new ExampleInput(table, ExampleColumns.LISTS)
        .batches(Windowing.Interval.ALL)
        .map(Batch::count)
        .collect("reading");
  }

  private static void compare(Session session, String folder, String kind, long rows) {
    String input = folder + kind + ".parquet";
    double copy = rewrite(session, folder, input, rows);
    double predict =
        cost(
            rows,
            () ->
                run(
                    "predict --model %1$s%2$s.json --input %3$s --output %1$spredicted",
                    folder, kind, input));
    System.out.printf(Locale.ROOT, "| Rewrite %s.parquet with Spark SQL | %.2f | |%n", kind, copy);
    System.out.printf(
        Locale.ROOT, "| Predict %s | %.2f | %.2f× |%n", kind, predict, predict / copy);
  }

  private static double rewrite(Session session, String folder, String input, long rows) {
    return cost(
        rows,
        () ->
            session
                .spark()
                .read()
                .parquet(input)
                .write()
                .mode("overwrite")
                .parquet(folder + "copy"));
  }

  private static double cost(long rows, Runnable job) {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long least = Long.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      long before = system.getProcessCpuTime();
      job.run();
      least = Math.min(least, system.getProcessCpuTime() - before);
    }
    return least / 1e3 / rows;
  }

  private static void run(String command, Object... values) {
    InProcess.run(InProcess.words(String.format(Locale.ROOT, command, values)));
  }
}
