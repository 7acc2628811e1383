package hankelite.cli;

import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Generate a small nonlinear system, learn it, and test the model on new data.")
final class DemoCommand extends JobCommand {
  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Where the files go. Default: ${DEFAULT-VALUE}.")
  private String folder = "hankelite-demo";

  @Override
  void run(Session session, PrintWriter out) {
    String train = folder + "/train.csv";
    String test = folder + "/test.csv";
    String model = folder + "/model.json";
    step(session, out, "generate", "series", "--noise", "0.01", "--output", train);
    step(
        session,
        out,
        "generate",
        "series",
        "--noise",
        "0.01",
        "--sample",
        "1",
        "--rows",
        "1000",
        "--output",
        test);
    step(
        session,
        out,
        "fit",
        "series",
        "--input",
        train,
        "--time",
        "t",
        "--inputs",
        "u",
        "--outputs",
        "y",
        "--model",
        model);
    step(session, out, "evaluate", "--model", model, "--input", test);
    step(
        session,
        out,
        "report",
        "--model",
        model,
        "--input",
        test,
        "--output",
        folder + "/report.html");
  }

  /** Shows a command and runs it, so that the demo is also a first lesson. */
  private static void step(Session session, PrintWriter out, String... args) {
    out.println("$ hankelite " + Redaction.of(String.join(" ", args)));
    List<CommandLine> parsed = Shell.commandLine(new Main()).parseArgs(args).asCommandLineList();
    parsed.get(parsed.size() - 1).<JobCommand>getCommand().run(session, out);
    out.println();
  }
}
