package hankelite.cli.generate;

import hankelite.HankeliteException;
import hankelite.cli.automaton.AutomatonCommand;
import hankelite.cli.job.CommandFiles;
import hankelite.cli.job.EnumNames;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.Writes;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Hashing;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.Output;
import hankelite.internal.schema.Counted;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.synth.Generator;
import hankelite.internal.synth.Oscillator;
import hankelite.internal.synth.Planted;
import hankelite.internal.synth.PlantedAutomaton;
import hankelite.model.WeightedAutomaton;
import java.io.PrintWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description =
        "Write made-up data: examples of a random 2-RNN or of the addition task, a nonlinear"
            + " series, or a random automaton to sample strings from.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hankelite generate random-rnn --noise 0.1 --output train.jsonl",
      "  hankelite generate random-rnn --lengths 6 --sample 1 --output test.jsonl",
      "  hankelite generate series --rows 10000000 --output plant.parquet",
      "  hankelite generate automaton --states 8 --input-size 5 --output target.json"
    })
public final class GenerateCommand extends JobCommand {
  /** The most values in one generated example. */
  private static final int MAX_VALUES = 10_000;

  /** How likely a string of a random automaton is to end at each step. */
  private static final double STOP = 0.1;

  enum Kind {
    RANDOM_RNN,
    ADDITION,
    SERIES,
    AUTOMATON
  }

  @Parameters(paramLabel = "random-rnn|addition|series|automaton")
  private Kind kind;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "PATH",
      description =
          "A .csv or .jsonl file, or else a Parquet directory; for an automaton, a model file.")
  private String output;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Picks the target and the data. Default: 0.")
  private long seed;

  @Option(
      names = "--sample",
      paramLabel = "K",
      description = "Picks other data of the same target, as for a test. Default: 0.")
  private long sample;

  @Option(
      names = {"--rows", "--examples"},
      paramLabel = "N",
      description = "Rows of a series, or examples of each length. Default: ${DEFAULT-VALUE}.")
  private long rows = 5000;

  @Option(names = "--noise", paramLabel = "SD", description = "Noise on the outputs. Default: 0.")
  private double noise;

  @Option(
      names = "--lengths",
      paramLabel = "L",
      split = ",",
      description = "Lengths of examples. Default: 2,4,5.")
  private List<Integer> lengths = List.of(2, 4, 5);

  @Option(
      names = "--states",
      paramLabel = "N",
      description = "Of the random 2-RNN or automaton. Default: ${DEFAULT-VALUE}.")
  private int states = 5;

  @Option(
      names = "--input-size",
      paramLabel = "D",
      description = "Inputs of a step, or symbols. Default: ${DEFAULT-VALUE}.")
  private int inputSize = 3;

  @Option(names = "--output-size", paramLabel = "P", description = "Default: ${DEFAULT-VALUE}.")
  private int outputSize = 2;

  @Override
  public CommandFiles files() {
    var written = kind == Kind.AUTOMATON ? Writes.Kind.FILE : Writes.Kind.TABLE;
    return new CommandFiles(List.of(), List.of(new CommandFiles.Destination(output, written)));
  }

  @Override
  public void checkUsage() {
    requireWithin("--rows", (double) rows, 1, 1e13);
    requireWithin("--noise", noise, 0, 1e100);
    requireWithin("--states", states, 1, 256);
    requireWithin("--input-size", inputSize, 1, 256);
    requireWithin("--output-size", outputSize, 1, 256);
    lengths.forEach(
        length -> requireWithin("--lengths", length, 0, (double) MAX_VALUES / inputSize));
  }

  @Override
  public void run(Session session, PrintWriter out) {
    warnUnused(session, "on generate " + EnumNames.of(kind.name()), unusedFlags());
    if (kind == Kind.AUTOMATON) {
      writeAutomaton(session, out);
    } else {
      writeRows(session, out);
    }
  }

  private String[] unusedFlags() {
    return switch (kind) {
      case RANDOM_RNN -> new String[0];
      case ADDITION -> new String[] {"--states", "--input-size", "--output-size"};
      case SERIES -> new String[] {"--lengths", "--states", "--input-size", "--output-size"};
      case AUTOMATON ->
          new String[] {
            "--sample", "--rows", "--examples", "--noise", "--lengths", "--output-size"
          };
    };
  }

  private void writeAutomaton(Session session, PrintWriter out) {
    List<String> symbols = IntStream.range(0, inputSize).mapToObj(String::valueOf).toList();
    WeightedAutomaton target = PlantedAutomaton.of(new Random(seed), states, symbols, STOP);
    AutomatonCommand.write(
        session, output, FittedAutomaton.of(target, SymbolColumns.NONE, "generate"), out);
  }

  private void writeRows(Session session, PrintWriter out) {
    long dataSeed = Hashing.combine(Hashing.combine(0, seed), sample);
    Generator generator =
        switch (kind) {
          case SERIES -> new Oscillator(rows, noise, dataSeed);
          case ADDITION -> new Planted.Rows(Planted.addition(), rows, lengths, noise);
          default ->
              new Planted.Rows(
                  Planted.random(states, inputSize, outputSize, seed), rows, lengths, noise);
        };
    List<Column> columns =
        kind == Kind.SERIES
            ? List.of(Column.whole("t"), Column.number("u"), Column.number("y"))
            : List.of(Column.matrix("x"), Column.numbers("y"));
    Engine engine =
        session.engine((long) (Double.BYTES * generator.width() * (double) generator.rows()));
    long written = Output.write(session, output, columns, generator.rows(engine, dataSeed));
    out.printf("Wrote %s to %s%n", Counted.of(written, "row"), Redaction.of(output));
  }

  private static void requireWithin(String flag, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw HankeliteException.usage(
          "%s must be from %.0f to %.4g, not %s.", flag, least, most, value);
    }
  }
}
