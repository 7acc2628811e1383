package hankelite.cli;

import hankelite.HankeliteException;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.Writes;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Generate a small nonlinear system, learn it, and test the model on new data.")
final class DemoCommand extends JobCommand {
  @Writes(Writes.Kind.FOLDER)
  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Where the files go. Default: ${DEFAULT-VALUE}.")
  private String folder = "hankelite-demo";

  @Override
  public List<String> sideFiles() {
    return Stream.of("train.csv", "test.csv", "model.json", "report.html")
        .map(name -> folder + "/" + name)
        .toList();
  }

  @Override
  public void run(Session session, PrintWriter out) {
    String train = folder + "/train.csv";
    String test = folder + "/test.csv";
    String model = folder + "/model.json";
    refuseOthersFiles(session, train);
    step(session, out, "generate series --noise 0.01 --output {}", train);
    step(session, out, "generate series --noise 0.01 --sample 1 --rows 1000 --output {}", test);
    step(
        session,
        out,
        "fit series --input {} --time t --inputs u --outputs y --model {}",
        train,
        model);
    step(session, out, "evaluate --model {} --input {}", model, test);
    step(
        session,
        out,
        "report --model {} --input {} --output {}",
        model,
        test,
        folder + "/report.html");
  }

  /** The demo's names are common ones, so it replaces them only where it has run before. */
  private void refuseOthersFiles(Session session, String train) {
    for (String file : sideFiles()) {
      if (Storage.exists(session, file)
          && !isGenerated(session, file.endsWith(".csv") ? file : train)) {
        throw HankeliteException.badData(
            "The demo would replace %s, which is not from an earlier demo. Choose another"
                + " --output.",
            file);
      }
    }
  }

  private static boolean isGenerated(Session session, String table) {
    byte[] start = "t,u,y\n0,".getBytes(StandardCharsets.UTF_8);
    return Storage.exists(session, table)
        && Arrays.equals(
            start, Storage.read(session, table, (in, file) -> in.readNBytes(start.length)));
  }

  /**
   * Shows a command and runs it, so that the demo is also a first lesson. Each {@code {}} stands
   * for the next file, whose name may hold spaces.
   */
  private static void step(Session session, PrintWriter out, String command, String... files) {
    Iterator<String> next = List.of(files).iterator();
    String[] args =
        Arrays.stream(command.split(" "))
            .map(word -> word.equals("{}") ? next.next() : word)
            .toArray(String[]::new);
    out.println("$ hankelite " + Redaction.of(String.join(" ", args)));
    List<CommandLine> parsed =
        Shell.commandLine(Main.commands(args)).parseArgs(args).asCommandLineList();
    parsed.get(parsed.size() - 1).<JobCommand>getCommand().run(session, out);
    out.println();
  }
}
