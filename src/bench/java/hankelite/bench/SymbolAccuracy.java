package hankelite.bench;

import static hankelite.bench.InProcess.words;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.FitReport;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.local.ModelFiles;
import hankelite.model.WeightedAutomaton;
import hankelite.testing.Automata;
import hankelite.testing.Spice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Measures {@code fit symbols} on the public data, through the command line. */
final class SymbolAccuracy {
  /** The normal test blocks of HDFS, of which the file holds a sample. */
  private static final int HDFS_NORMAL_BLOCKS = 553_366;

  private static final int HDFS_CALIBRATING = 1_500;

  private static final String NORMAL_CASES =
      "| Normal cases | Ended, %% | Open, %% | Open, without `--open`, %% |%n|---|---|---|---|";

  private final Path data;
  private final Path scratch;
  private final Path model;

  private SymbolAccuracy(Path data, Path scratch) {
    this.data = data;
    this.scratch = scratch;
    model = scratch.resolve("symbols.json");
  }

  /**
   * Prints the wanted ones of the tables pautomac (or its rows, such as pautomac-24), spice,
   * deterministic, helpdesk and hdfs.
   */
  static void print(Path data, Path scratch, Predicate<String> wanted) throws IOException {
    var bench = new SymbolAccuracy(data, scratch);
    bench.pautomac(wanted);
    if (wanted.test("spice")) {
      bench.spice();
    }
    if (wanted.test("deterministic")) {
      bench.deterministic();
    }
    if (wanted.test("helpdesk")) {
      bench.helpdesk();
    }
    if (wanted.test("hdfs")) {
      bench.hdfs();
    }
  }

  private void pautomac(Predicate<String> wanted) throws IOException {
    List<Integer> problems;
    try (Stream<Path> files = Files.list(data.resolve("pautomac"))) {
      problems =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".pautomac.train"))
              .map(name -> Integer.valueOf(name.substring(0, name.indexOf('.'))))
              .filter(problem -> wanted.test("pautomac-" + problem))
              .sorted()
              .toList();
    }
    if (problems.isEmpty()) {
      return;
    }
    line("%n| Problem | Optimum | Trigram | `--no-refine` | Default | States | Seconds |");
    line("|---|---|---|---|---|---|---|");
    var excess = new double[3][problems.size()];
    for (int i = 0; i < problems.size(); i++) {
      String stem = data.resolve("pautomac/" + problems.get(i) + ".pautomac").toString();
      fit(stem + ".train", "--no-refine");
      excess[1][i] = score(stem).get("excess_percent").asDouble();
      long start = System.nanoTime();
      fit(stem + ".train", "");
      double seconds = (System.nanoTime() - start) / 1e9;
      JsonNode refined = score(stem);
      excess[0][i] = refined.get("trigram_excess_percent").asDouble();
      excess[2][i] = refined.get("excess_percent").asDouble();
      line(
          "| %d | %.4f | %.1f | %.3f | %.3f | %d | %.1f |",
          problems.get(i),
          refined.get("optimal_pautomac_score").asDouble(),
          excess[0][i],
          excess[1][i],
          excess[2][i],
          ModelFiles.load(model).states(),
          seconds);
    }
    line("%n| Excess, %% | Median | Mean | Worst |%n|---|---|---|---|");
    List<String> names = List.of("Trigram", "`--no-refine`", "Default");
    for (int m = 0; m < excess.length; m++) {
      double[] sorted = Arrays.stream(excess[m]).sorted().toArray();
      int n = sorted.length;
      line(
          "| %s | %.3f | %.3f | %.3f |",
          names.get(m),
          (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
          Vectors.sum(sorted) / n,
          sorted[n - 1]);
    }
  }

  private JsonNode score(String stem) throws IOException {
    return InProcess.json(
        words(
            "evaluate --json --model {} --input {} --solution {}",
            model,
            stem + ".test",
            stem + "_solution.txt"));
  }

  private void spice() throws IOException {
    line(
        "%n| SPiCe | Frequency | Trigram | Default | Last symbol | Perplexity"
            + " |%n|---|---|---|---|---|---|");
    for (int problem : List.of(4, 9, 14)) {
      Path train = data.resolve("spice/" + problem + ".spice.train");
      fit(train, "");
      var fitted = (FittedAutomaton) ModelFiles.load(model);
      var spice = new Spice(fitted, train);
      line(
          "| %d | %.3f | %.3f | %.3f | %.3f | %.3f |",
          problem,
          spice.frequencyScore(),
          spice.trigramScore(),
          spice.score(),
          spice.lastSymbolScore(),
          fitted.report().heldOut().get(FitReport.MODEL));
      if (problem == 14) {
        line("%nProblem 14, ranking the symbol after the next: %.3f", spice.twoAheadScore());
      }
    }
  }

  /**
   * Prints the perplexity of 1,000 new strings over that of their source, less one, in per cent.
   */
  private void deterministic() throws IOException {
    line("%n| Source's states | Trigram | Default | States |%n|---|---|---|---|");
    for (int states : List.of(30, 100, 200)) {
      WeightedAutomaton source = Automata.deterministic(new Random(states), states, 12);
      List<List<String>> test = Automata.sample(source, 1000, 1);
      double nats = -test.stream().mapToDouble(s -> source.logWeight(s).logAbs()).sum();
      double least = Math.exp(nats / test.stream().mapToInt(s -> s.size() + 1).sum());
      fit(write("train.txt", Automata.sample(source, 5000, 0)), "--keep-empty");
      JsonNode found =
          InProcess.json(
              words("evaluate --json --model {} --input {}", model, write("test.txt", test)));
      line(
          "| %d | %.1f | %.2f | %d |",
          states,
          100 * (found.get("trigram_perplexity").asDouble() / least - 1),
          100 * (found.get("perplexity").asDouble() / least - 1),
          ModelFiles.load(model).states());
    }
  }

  private Path write(String name, List<List<String>> strings) throws IOException {
    return Files.write(
        scratch.resolve(name), strings.stream().map(s -> String.join(" ", s)).toList());
  }

  /** The first two thirds of the cases, in file order, train. */
  private void helpdesk() throws IOException {
    List<String> rows = Files.readAllLines(data.resolve("events/helpdesk.csv"));
    var cases = new LinkedHashMap<String, List<String>>();
    rows.stream()
        .skip(1)
        .forEach(
            row ->
                cases
                    .computeIfAbsent(row.substring(0, row.indexOf(',')), id -> new ArrayList<>())
                    .add(row));
    var train = new ArrayList<>(rows.subList(0, 1));
    var test = new ArrayList<>(train);
    cases.values().stream().limit(cases.size() * 2L / 3).forEach(train::addAll);
    cases.values().stream().skip(cases.size() * 2L / 3).forEach(test::addAll);
    fit(
        Files.write(scratch.resolve("helpdesk-train.csv"), train),
        "--id CaseID --symbol ActivityID --time CompleteTimestamp");
    JsonNode found =
        InProcess.json(
            words(
                "evaluate --json --model {} --input {}",
                model,
                Files.write(scratch.resolve("helpdesk-test.csv"), test)));
    line(
        "%n| Helpdesk, %,d prefixes | Next activity, %% | Perplexity |%n|---|---|---|",
        found.get("symbols").asLong());
    for (String prefix : List.of("trigram_", "")) {
      line(
          "| %s | %.2f | %.4f |",
          prefix.isEmpty() ? "Default" : "Trigram",
          100 * found.get(prefix + "accuracy").asDouble(),
          found.get(prefix + "perplexity").asDouble());
    }
    line("%n" + NORMAL_CASES);
    normalCases(
        "Helpdesk",
        cases.values().stream()
            .skip(cases.size() * 2L / 3)
            .map(events -> events.stream().map(row -> row.split(",")[1]).toList())
            .toList());
  }

  /** All of the training file is fitted, and thresholds come from that fit alone. */
  private void hdfs() throws IOException {
    fit(data.resolve("events/hdfs_train"), "");
    List<List<String>> normal = cases("events/hdfs_test_normal_sample");
    List<List<String>> abnormal = cases("events/hdfs_test_abnormal");
    line(
        "%n| HDFS, `--false-alarms` | Recall, %% | False alarms, %% | Scaled F1"
            + " |%n|---|---|---|---|");
    for (String rate : List.of("0.01", "0.002", "0.001")) {
      double recall = alarms(abnormal, "--false-alarms " + rate);
      double falseAlarms = alarms(normal, "--false-alarms " + rate);
      double hits = recall * abnormal.size();
      double f1 = 2 * hits / (hits + abnormal.size() + falseAlarms * HDFS_NORMAL_BLOCKS);
      line("| %s | %.2f | %.2f | %.3f |", rate, 100 * recall, 100 * falseAlarms, f1);
    }
    line("%n" + NORMAL_CASES);
    normalCases("HDFS", normal);
    line("%n| Shuffle | Recall, %% | False alarms, %% |%n|---|---|---|");
    for (int seed = 0; seed < 5; seed++) {
      var shuffled = new ArrayList<>(cases("events/hdfs_train"));
      Collections.shuffle(shuffled, new Random(seed));
      fit(write("train.txt", shuffled.subList(HDFS_CALIBRATING, shuffled.size())), "");
      String flags =
          "--false-alarms 0.002 --calibrate "
              + write("normal.txt", shuffled.subList(0, HDFS_CALIBRATING));
      line(
          "| %d | %.2f | %.2f |", seed, 100 * alarms(abnormal, flags), 100 * alarms(normal, flags));
    }
  }

  private List<List<String>> cases(String file) throws IOException {
    return Files.readAllLines(data.resolve(file)).stream()
        .map(line -> List.of(line.strip().split(" ")))
        .toList();
  }

  /** Prints how many normal cases alarm at the usual rate: whole, and cut after a random event. */
  private void normalCases(String log, List<List<String>> cases) throws IOException {
    var random = new Random(0);
    List<List<String>> open =
        cases.stream().map(events -> events.subList(0, 1 + random.nextInt(events.size()))).toList();
    line(
        "| %s | %.2f | %.2f | %.1f |",
        log, 100 * alarms(cases, ""), 100 * alarms(open, "--open"), 100 * alarms(open, ""));
  }

  private double alarms(List<List<String>> cases, String flags) throws IOException {
    JsonNode found =
        InProcess.json(
            words(
                "detect --json --format lines --model {} --input {} --output {} " + flags,
                model,
                Files.write(
                    scratch.resolve("cases.txt"),
                    cases.stream().map(events -> String.join(" ", events)).toList()),
                scratch.resolve("alarms.csv")));
    return found.get("alarms").asDouble() / cases.size();
  }

  private void fit(Object input, String flags) {
    InProcess.run(words("fit symbols --input {} --model {} " + flags, input, model));
  }

  private static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
