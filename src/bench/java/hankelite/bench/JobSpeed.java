package hankelite.bench;

import hankelite.bench.Rates.Contender;
import hankelite.internal.exec.Parallel;
import hankelite.internal.linalg.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Whole commands through the launcher, start-up included, on all cores. */
final class JobSpeed {
  private static final Path MODEL = Launch.WORK.resolve("model.json");
  private static final String FIT = "fit examples --model " + MODEL + " --input {} ";
  private static final String SERIES =
      "fit series --model " + MODEL + " --input {} --inputs u --outputs y --time t";

  private static final String PREPARE =
      "prepare --input {} --time t --interval 2 --fill 1 --drop-spikes --output "
          + Launch.WORK.resolve("prepared.csv");

  private JobSpeed() {}

  /** Returns a generated file, which is made once. */
  static Path generated(String flags, String ending) {
    Path file = Launch.WORK.resolve(flags.replaceAll("[^a-z0-9]+", "-") + ending);
    if (!Files.exists(file)) {
      Launch.hankelite("generate " + flags + " --output {}", file);
    }
    return file;
  }

  private static Path examples(String lengths, long count, String flags, String ending) {
    return generated(
        "random-rnn --noise 0.1 --output-size 1 --lengths "
            + lengths
            + " --examples "
            + count
            + flags,
        ending);
  }

  /** Times a fit of examples of length 7, with the few shorter ones that basis length 3 needs. */
  private static double wholeFit(long count, String ending) {
    return Launch.hankelite(
        FIT + "{} --basis-length 3",
        examples("7", count, "", ending),
        examples("3,6", 20_000, "", ending));
  }

  static void printFitFromParquet() {
    var kernels = new Kernels(3, 7);
    var kernel = new Contender(() -> kernels.ours(Backend.best()), Parallel.cores());
    double seconds = Double.POSITIVE_INFINITY;
    double kernelAlone = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 2; round++) {
      seconds = Math.min(seconds, wholeFit(5_000_000, ".parquet"));
      kernelAlone = Math.min(kernelAlone, Rates.seconds(kernel, 5e6));
    }
    Speed.row(
        "`fit` from Parquet, 5 million at (3, 7), share of the kernel's rate",
        "%.0f%%",
        100 * kernelAlone / seconds,
        "%.1f s; the kernel alone %.1f s",
        seconds,
        kernelAlone);
  }

  static void printFitFromJsonLines() {
    double seconds = wholeFit(1_500_000, ".jsonl");
    double peer = 1.5e6 / Rates.best(new Contender(new Kernels(3, 7)::dsyrk, Parallel.cores()))[0];
    Speed.row(
        "`fit` from JSON Lines, 1.5 million at (3, 7), against `dsyrk` alone",
        "%.1f×",
        peer / seconds,
        "%.1f s and %.1f s",
        seconds,
        peer);
  }

  static void printPredict() {
    Path rows = examples("7", 5_000_000, "", ".parquet");
    Launch.hankelite(FIT, examples("2,4,5", 1000, "", ".jsonl"));
    Path output = Launch.WORK.resolve("output");
    double ours =
        Launch.hankelite("predict --model {} --input {} --output {}", MODEL, rows, output);
    double bare = Launch.bareJob(rows, Launch.WORK.resolve("copy"));
    Speed.row(
        "Time of `predict` on 5 million examples, over a copy of the Parquet",
        "%.2f×",
        ours / bare,
        "%.1f s and %.1f s",
        ours,
        bare);
    Path series = generated("series --noise 0.01 --rows 10000000", ".parquet");
    Launch.hankelite(SERIES, generated("series --noise 0.01 --rows 1000", ".csv"));
    ours = Launch.hankelite("predict --model {} --input {} --output {}", MODEL, series, output);
    bare = Launch.bareJob(series, Launch.WORK.resolve("copy"));
    Speed.row(
        "The same on 10 million rows of a series",
        "%.2f×",
        ours / bare,
        "%.1f s and %.1f s",
        ours,
        bare);
  }

  static void printSmallFiles() {
    Path series = generated("series --noise 0.01 --rows 1000", ".csv");
    againstCounting("Time of `fit series` on 1,000 rows", SERIES, series);
    againstCounting(
        "Time of `fit examples` on 1,000 rows", FIT, examples("2,4,5", 334, "", ".jsonl"));
  }

  static void printPrepare() throws IOException {
    againstCounting(
        "Time of `prepare` on 1,000 rows",
        PREPARE,
        generated("series --noise 0.01 --rows 1000", ".csv"));
    tenfold(
        "rows of one id through `prepare` in a 1 GiB heap",
        "1g",
        PREPARE,
        1_000_000,
        count -> generated("series --noise 0.01 --rows " + count, ".parquet"));
  }

  static void againstCounting(String name, String command, Path file) {
    double ours = Math.min(Launch.hankelite(command, file), Launch.hankelite(command, file));
    double bare = Math.min(Launch.bareJob(file), Launch.bareJob(file));
    Speed.row(
        name + ", over a Spark job that counts them",
        "%.2f×",
        ours / bare,
        "%.1f s and %.1f s",
        ours,
        bare);
  }

  static void printPublicData(Path data) throws IOException {
    List<String> lines = Files.readAllLines(data.resolve("series/silverbox.csv"));
    Path silverbox =
        Files.write(
            Launch.WORK.resolve("silverbox.csv"),
            Stream.concat(lines.stream().limit(1), lines.subList(40651, 105713).stream()).toList());
    againstCounting(
        "Time of `fit --simulate` on Silverbox's 65,062 rows",
        "fit series --inputs V1 --outputs V2 --simulate --input {} --model " + MODEL,
        silverbox);
    try (Stream<Path> files = Files.list(data.resolve("pautomac"))) {
      List<Path> problems = files.filter(file -> file.toString().endsWith(".train")).toList();
      double[] seconds =
          problems.stream()
              .mapToDouble(
                  file -> Launch.hankelite("fit symbols --input {} --model {}", file, MODEL))
              .sorted()
              .toArray();
      double bare = Launch.bareJob(problems.get(0));
      Speed.row(
          "Median time of `fit symbols` on PAutomaC, over the same",
          "%.2f×",
          seconds[seconds.length / 2] / bare,
          "%.1f s and %.1f s",
          seconds[seconds.length / 2],
          bare);
    }
  }

  static void printTenTimesTheExamples() throws IOException {
    tenfold(
        "examples at d = 3, L = 2 in a 1 GiB heap",
        "1g",
        FIT + "--basis-length 2",
        1_000_000,
        count -> examples("2,4,5", count / 3, "", ".parquet"));
  }

  static void printTenTimesTheSeries() throws IOException {
    tenfold(
        "rows of one series in a 1 GiB heap",
        "1g",
        SERIES,
        1_000_000,
        count -> generated("series --noise 0.01 --rows " + count, ".parquet"));
  }

  static void printTenTimesTheAlarms() throws IOException {
    Launch.hankelite(SERIES, generated("series --noise 0.01 --rows 1000", ".csv"));
    tenfold(
        "rows of one series through `detect` in a 1 GiB heap",
        "1g",
        "detect --model " + MODEL + " --input {} --output " + Launch.WORK.resolve("output"),
        1_000_000,
        count -> generated("series --noise 0.01 --rows " + count, ".parquet"));
  }

  static void printTenTimesTheStrings() throws IOException {
    Path target = generated("automaton --states 10 --input-size 8", ".json");
    Path strings = Launch.WORK.resolve("strings.txt");
    tenfold(
        "strings in a 2 GiB heap",
        "2g",
        "fit symbols --input {} --model " + MODEL,
        1_000_000,
        count -> {
          Launch.hankelite("automaton sample {} --count {} --output {}", target, count, strings);
          return strings;
        });
  }

  static void tenfold(
      String name, String heap, String command, long count, LongFunction<Path> input)
      throws IOException {
    Launch.Usage large = Launch.measured(heap, command, input.apply(10 * count));
    Path fewer = input.apply(count);
    Launch.Usage small = Launch.measured(heap, command, fewer);
    // A short run's few samples can miss its peak, so both sizes are sampled about as often.
    int smallPeak = small.peakHeapMib();
    for (int run = 1; run < Math.round(large.seconds() / small.seconds()); run++) {
      smallPeak = Math.max(smallPeak, Launch.measured(heap, command, fewer).peakHeapMib());
    }
    Speed.row(
        "From 1 to 10 million " + name + ": time",
        "%.1f×",
        large.seconds() / small.seconds(),
        "%.1f s and %.1f s",
        small.seconds(),
        large.seconds());
    Speed.row(
        "The same: peak live heap",
        "%.2f×",
        (double) large.peakHeapMib() / smallPeak,
        "%d MiB and %d MiB",
        smallPeak,
        large.peakHeapMib());
  }

  static void printPlanner() throws IOException {
    Path rows = examples("2,4,5", 1_000_000, " --input-size 5", ".parquet");
    for (String flags : List.of(" --no-refine", "")) {
      String command = FIT + "--basis-length 2 --states 5" + flags;
      double direct = Launch.hankelite(command + " --recovery least-squares", rows);
      double iterative = Launch.hankelite(command + " --recovery cg", rows);
      String plan = InProcess.run(InProcess.words(command + " --dry-run", rows));
      Speed.row(
          "`cg" + flags + "` against the direct solve, 1 million at (5, 5)",
          "%.2f×",
          direct / iterative,
          "%.1f s and %.1f s; `auto` takes `%s`",
          iterative,
          direct,
          plan.split("[ ,]")[1]);
    }
  }
}
