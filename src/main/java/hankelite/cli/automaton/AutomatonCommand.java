package hankelite.cli.automaton;

import hankelite.HankeliteException;
import hankelite.cli.job.CommandFiles;
import hankelite.cli.job.CommandGroup;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.schema.Counted;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.PautomacFiles;
import hankelite.internal.symbols.model.SplearnJson;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.model.FittedModel;
import hankelite.model.WeightedAutomaton;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "automaton",
    description = "Combine, compare, sample and import weighted automata.",
    subcommands = {
      AutomatonCommand.Sum.class, AutomatonCommand.Product.class, AutomatonCommand.Minimize.class,
      AutomatonCommand.Equivalent.class, AutomatonCommand.Distance.class,
          AutomatonCommand.Mass.class,
      SampleCommand.class, AutomatonCommand.Import.class
    })
public final class AutomatonCommand extends CommandGroup {
  private static final String EXAMPLE = "%nExample:%n  hankelite automaton ";

  static FittedAutomaton read(Session session, String path) {
    FittedModel model = StoredFiles.model(session, path);
    if (model instanceof FittedAutomaton automaton) {
      return automaton;
    }
    throw HankeliteException.badData(
        "%s is a model of %s. Automata come from fit symbols or automaton import.",
        Redaction.of(path), model.kind());
  }

  public static void write(Session session, String path, FittedAutomaton made, PrintWriter out) {
    StoredFiles.write(session, path, made);
    out.printf(
        "Wrote an automaton with %s to %s%n",
        Counted.of(made.states(), "state"), Redaction.of(path));
  }

  /** A command whose result is a new automaton. */
  private abstract static class Maker extends JobCommand {
    @Writes(Writes.Kind.UPDATE)
    @Option(
        names = "--output",
        required = true,
        paramLabel = "FILE",
        description = "The model file to write.")
    String output;

    abstract FittedAutomaton make(Session session);

    @Override
    public final void run(Session session, PrintWriter out) {
      write(session, output, make(session), out);
    }
  }

  @Command(
      name = "sum",
      description = "Add the weights of automata, string by string.",
      footer = EXAMPLE + "sum a.json b.json --weights 0.5,0.5 --output mix.json")
  static final class Sum extends Maker {
    @Parameters(paramLabel = "MODEL", arity = "2..*")
    private List<String> paths;

    @Option(
        names = "--weights",
        paramLabel = "X",
        split = ",",
        description = "A factor for each model. Default: 1.")
    private List<Double> weights = new ArrayList<>();

    @Override
    FittedAutomaton make(Session session) {
      List<Double> factors = weights.isEmpty() ? Collections.nCopies(paths.size(), 1.0) : weights;
      if (factors.size() != paths.size()
          || !factors.stream().allMatch(x -> Math.abs(x) <= FittedAutomaton.MAX_WEIGHT)) {
        throw HankeliteException.usage(
            "--weights needs %d numbers within ±%.0e, one for each model.",
            paths.size(), FittedAutomaton.MAX_WEIGHT);
      }
      FittedAutomaton first = read(session, paths.get(0));
      WeightedAutomaton sum = first.automaton().scaled(factors.get(0));
      for (int i = 1; i < paths.size(); i++) {
        sum = sum.plus(read(session, paths.get(i)).automaton().scaled(factors.get(i)));
      }
      return FittedAutomaton.of(sum, first.columns(), "sum");
    }
  }

  @Command(
      name = "product",
      description = "Multiply the weights of two automata, string by string.",
      footer = EXAMPLE + "product a.json b.json --output both.json")
  static final class Product extends Maker {
    @Parameters(paramLabel = "MODEL", arity = "2")
    private List<String> paths;

    @Override
    FittedAutomaton make(Session session) {
      Pair pair = Pair.of(session, paths);
      return FittedAutomaton.of(pair.f().times(pair.g()), pair.first.columns(), "product");
    }
  }

  @Command(
      name = "minimize",
      description = "Find an equivalent automaton with the fewest states.",
      footer = EXAMPLE + "minimize a.json --output small.json")
  static final class Minimize extends Maker {
    @Parameters(paramLabel = "MODEL")
    private String path;

    @Override
    FittedAutomaton make(Session session) {
      FittedAutomaton model = read(session, path);
      return FittedAutomaton.of(model.automaton().minimize(), model.columns(), "minimization");
    }
  }

  @Command(
      name = "import",
      description = "Convert a PAutomaC target model or scikit-splearn's JSON.",
      footer = EXAMPLE + "import 1.pautomac_model.txt --output target.json")
  static final class Import extends Maker {
    private static final int SNIFFED_BYTES = 256;

    @Parameters(paramLabel = "FILE")
    private String path;

    /** The source is in another format, so the result does not stand in for it. */
    @Override
    public CommandFiles files() {
      return new CommandFiles(
          super.files().inputs(), List.of(new CommandFiles.Destination(output, Writes.Kind.FILE)));
    }

    @Override
    FittedAutomaton make(Session session) {
      return Storage.read(
          session,
          path,
          (in, file) -> {
            in.mark(SNIFFED_BYTES);
            boolean json =
                new String(in.readNBytes(SNIFFED_BYTES), StandardCharsets.ISO_8859_1).contains("{");
            in.reset();
            return json
                ? FittedAutomaton.of(
                    SplearnJson.read(in, file), SymbolColumns.NONE, "scikit-splearn")
                : FittedAutomaton.of(
                    PautomacFiles.target(in, file), SymbolColumns.NONE, "PAutomaC");
          });
    }
  }

  @Command(
      name = "equivalent",
      description =
          "Print, as JSON, whether two automata weigh all strings alike, or else a shortest string"
              + " on which they differ.",
      footer = EXAMPLE + "equivalent a.json small.json")
  static final class Equivalent extends JobCommand {
    @Parameters(paramLabel = "MODEL", arity = "2")
    private List<String> paths;

    @Override
    public void run(Session session, PrintWriter out) {
      Pair pair = Pair.of(session, paths);
      Optional<List<String>> witness = pair.f().distinguishingString(pair.g());
      var json = new LinkedHashMap<String, Object>(Map.of("equivalent", witness.isEmpty()));
      witness.ifPresent(
          string -> {
            json.put("string", string);
            json.put("weights", List.of(pair.f().weight(string), pair.g().weight(string)));
          });
      out.println(Json.text(json));
    }
  }

  @Command(
      name = "distance",
      description = "Print the L2 distance between two automata, over all strings.",
      footer = EXAMPLE + "distance learned.json target.json")
  static final class Distance extends JobCommand {
    @Parameters(paramLabel = "MODEL", arity = "2")
    private List<String> paths;

    @Override
    public void run(Session session, PrintWriter out) {
      Pair pair = Pair.of(session, paths);
      out.println(pair.f().distance(pair.g()));
    }
  }

  @Command(
      name = "mass",
      description = "Print the sum of the weights of all strings.",
      footer = EXAMPLE + "mass a.json")
  static final class Mass extends JobCommand {
    @Parameters(paramLabel = "MODEL")
    private String path;

    @Override
    public void run(Session session, PrintWriter out) {
      out.println(read(session, path).automaton().totalMass());
    }
  }

  private record Pair(FittedAutomaton first, FittedAutomaton second) {
    static Pair of(Session session, List<String> paths) {
      if (paths.size() != 2) {
        throw HankeliteException.usage("Name two models, not %d.", paths.size());
      }
      return new Pair(read(session, paths.get(0)), read(session, paths.get(1)));
    }

    WeightedAutomaton f() {
      return first.automaton();
    }

    WeightedAutomaton g() {
      return second.automaton();
    }
  }
}
