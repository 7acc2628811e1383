package hankelite.bench;

import hankelite.FitOptions;
import hankelite.internal.data.InputFiles;
import hankelite.internal.data.SymbolInput;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Progress;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import hankelite.internal.store.PautomacFiles;
import hankelite.internal.symbols.FittedAutomaton;
import hankelite.internal.symbols.Forecaster;
import hankelite.internal.symbols.PautomacScore;
import hankelite.internal.symbols.Performance;
import hankelite.internal.symbols.Sequences;
import hankelite.internal.symbols.SymbolColumns;
import hankelite.internal.symbols.SymbolColumns.Format;
import hankelite.local.LocalAutomata;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the symbol tables of docs/accuracy.md. The argument is the folder of public data. */
public final class SymbolAccuracy {
  private static final int HDFS_TEST_LINES = 1000;
  private static final int HDFS_CALIBRATION_LINES = 1000;
  private static final double FALSE_ALARMS = 0.01;

  private final Path data;
  private final Session session = new Session(Progress.SILENT);

  private SymbolAccuracy(Path data) {
    this.data = data;
  }

  /** Runs everything, or only the tables named after the folder: pautomac, helpdesk, hdfs. */
  public static void main(String[] args) throws IOException {
    var bench = new SymbolAccuracy(Path.of(args[0]));
    List<String> only = List.of(args).subList(1, args.length);
    if (only.isEmpty() || only.contains("pautomac")) {
      bench.pautomac();
    }
    if (only.isEmpty() || only.contains("helpdesk")) {
      bench.helpdesk();
    }
    if (only.isEmpty() || only.contains("hdfs")) {
      bench.hdfs();
    }
  }

  private void pautomac() throws IOException {
    List<Integer> problems;
    try (Stream<Path> files = Files.list(data.resolve("pautomac"))) {
      problems =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".pautomac.train"))
              .map(name -> Integer.valueOf(name.substring(0, name.indexOf('.'))))
              .sorted()
              .toList();
    }
    print(
        "| Problem | Optimum | Trigram | `--no-refine` | Default | States | Seconds"
            + " |%n|---|---|---|---|---|---|---|");
    var excess = new double[3][problems.size()];
    for (int i = 0; i < problems.size(); i++) {
      String stem = "pautomac/" + problems.get(i) + ".pautomac";
      List<List<String>> train = read(stem + ".train", SymbolColumns.NONE);
      PautomacScore spectral = score(fit(train, FitOptions.builder().refine(false).build()), stem);
      long start = System.nanoTime();
      FittedAutomaton model = fit(train, FitOptions.defaults());
      double seconds = (System.nanoTime() - start) / 1e9;
      PautomacScore refined = score(model, stem);
      excess[0][i] = refined.excess(refined.trigram());
      excess[1][i] = spectral.excess(spectral.model());
      excess[2][i] = refined.excess(refined.model());
      print(
          "| %d | %.4f | %.1f | %.3f | %.3f | %d | %.1f |",
          problems.get(i),
          refined.optimum(),
          excess[0][i],
          excess[1][i],
          excess[2][i],
          model.states(),
          seconds);
    }
    print("%n| Excess, %% | Median | Mean | Worst |%n|---|---|---|---|");
    List<String> names = List.of("Trigram", "`--no-refine`", "Default");
    for (int m = 0; m < excess.length; m++) {
      double[] sorted = Arrays.stream(excess[m]).sorted().toArray();
      int n = sorted.length;
      print(
          "| %s | %.3f | %.3f | %.3f |",
          names.get(m),
          (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
          Vectors.sum(sorted) / n,
          sorted[n - 1]);
    }
  }

  private PautomacScore score(FittedAutomaton model, String stem) throws IOException {
    Path solution = data.resolve(stem + "_solution.txt");
    try (InputStream in = Files.newInputStream(solution);
        SymbolInput test = open(stem + ".test", SymbolColumns.NONE)) {
      return PautomacScore.of(
          model,
          test.sequences(),
          PautomacFiles.solution(in, solution.toString()),
          solution.toString());
    }
  }

  private void helpdesk() {
    var columns =
        new SymbolColumns(
            Format.TABLE, "CaseID", "ActivityID", "CompleteTimestamp", false, ReadOptions.DEFAULT);
    List<List<String>> cases = read("events/helpdesk.csv", columns);
    int split = cases.size() * 2 / 3;
    var test = new Sequences.Builder();
    cases.subList(split, cases.size()).forEach(test::add);
    Performance found =
        new Performance.Pass(fit(cases.subList(0, split), FitOptions.defaults()))
            .over(Iterators.of(test.build()));
    print(
        "%n| Helpdesk, %,d prefixes | Next activity, %% | Perplexity |%n|---|---|---|",
        found.symbols());
    print(
        "| Trigram | %.2f | %.4f |",
        100 * found.accuracy(found.trigram()), found.perplexity(found.trigram()));
    print(
        "| Default | %.2f | %.4f |",
        100 * found.accuracy(found.model()), found.perplexity(found.model()));
  }

  /** The threshold comes from normal sequences that are neither trained nor tested on. */
  private void hdfs() {
    List<List<String>> normal = read("events/hdfs_train", SymbolColumns.NONE);
    List<List<String>> abnormal = read("events/hdfs_test_abnormal", SymbolColumns.NONE);
    int testFrom = normal.size() - HDFS_TEST_LINES;
    int calibrationFrom = testFrom - HDFS_CALIBRATION_LINES;
    FittedAutomaton model = fit(normal.subList(0, calibrationFrom), FitOptions.defaults());
    print("%n| HDFS, by the worst step | Recall, %% | False alarms, %% |%n|---|---|---|");
    for (boolean trigram : List.of(true, false)) {
      double[] calibration = worstSteps(model, normal.subList(calibrationFrom, testFrom), trigram);
      double threshold = calibration[(int) (FALSE_ALARMS * calibration.length)];
      print(
          "| %s | %.1f | %.1f |",
          trigram ? "Trigram" : "Default",
          percentBelow(worstSteps(model, abnormal, trigram), threshold),
          percentBelow(
              worstSteps(model, normal.subList(testFrom, normal.size()), trigram), threshold));
    }
  }

  /** Returns the probability of each sequence's least likely step, in increasing order. */
  private static double[] worstSteps(
      FittedAutomaton model, List<List<String>> sequences, boolean trigram) {
    double[] worst = Vectors.filled(sequences.size(), 1);
    Forecaster forecaster = model.forecaster();
    for (int i = 0; i < worst.length; i++) {
      int at = i;
      forecaster.run(
          model.alphabet().encode(sequences.get(i)),
          (t, outcome, own, baseline) ->
              worst[at] = Math.min(worst[at], (trigram ? baseline : own)[outcome]));
    }
    Arrays.sort(worst);
    return worst;
  }

  private static double percentBelow(double[] values, double threshold) {
    return 100.0 * Arrays.stream(values).filter(value -> value < threshold).count() / values.length;
  }

  private static FittedAutomaton fit(List<List<String>> sequences, FitOptions options) {
    return (FittedAutomaton) LocalAutomata.fit(sequences, options);
  }

  private List<List<String>> read(String name, SymbolColumns columns) {
    var sequences = new ArrayList<List<String>>();
    try (SymbolInput input = open(name, columns)) {
      input
          .sequences()
          .gather(
              "reading",
              block -> IntStream.range(0, block.size()).forEach(i -> sequences.add(block.get(i))));
    }
    return sequences;
  }

  private SymbolInput open(String name, SymbolColumns columns) {
    return new SymbolInput(
        session,
        InputFiles.of(session, List.of(data.resolve(name).toString())),
        columns,
        SymbolColumns.NONE);
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
