package hankelite.cli.generate;

import static java.util.Objects.requireNonNull;

import hankelite.cli.job.EnumNames;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.StoredFiles;
import hankelite.cli.job.Writes;
import hankelite.internal.experiment.Design;
import hankelite.internal.experiment.Experiment;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "experiment",
    description =
        "Repeat an experiment of the paper: test error against the number of examples, for six"
            + " methods.",
    footerHeading = "%nExample:%n",
    footer = "  hankelite experiment random-rnn --output results")
public final class ExperimentCommand extends JobCommand {
  enum Name {
    RANDOM_RNN,
    ADDITION
  }

  @Parameters(paramLabel = "random-rnn|addition")
  private Name name;

  @Writes(Writes.Kind.FOLDER)
  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "Where the table and the figure go.")
  private String folder;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Other settings, in the form of those in conf/experiments.")
  private @Nullable String config;

  @Override
  public List<String> sideFiles() {
    return List.of(file(".csv"), file(".svg"));
  }

  private String file(String extension) {
    return folder + "/" + EnumNames.of(name.name()) + extension;
  }

  @Override
  public void run(Session session, PrintWriter out) {
    var experiment = new Experiment(design(session, EnumNames.of(name.name())), session.progress());
    write(session, file(".csv"), experiment.csv(), out);
    write(session, file(".svg"), experiment.svg(), out);
  }

  private Design design(Session session, String stem) {
    String source = config != null ? config : "/hankelite/experiments/" + stem + ".json";
    try (InputStream in =
        config != null
            ? Storage.open(session, source)
            : requireNonNull(Experiment.class.getResourceAsStream(source))) {
      return Design.read(Json.read(in, Redaction.of(source)));
    } catch (IOException e) {
      throw Storage.failure("read", source, e);
    }
  }

  private static void write(Session session, String path, String text, PrintWriter out) {
    StoredFiles.write(session, path, text);
    out.println("Wrote " + Redaction.of(path));
  }
}
