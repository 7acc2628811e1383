package hankelite.cli;

import hankelite.cli.job.Outcome;
import hankelite.internal.exec.ProgressLines;
import hankelite.internal.store.Json;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs one command after another for the Python package, so that Java starts once. Each line of
 * standard input is a JSON list of a command's words. Each line of the answer is a JSON object: a
 * {@code note} of progress or a {@code warning}, and last the command's {@link Outcome}.
 */
final class Worker {
  static final String FLAG = "--worker";

  private Worker() {}

  /** Ends the process with its input, even within a command, since nobody waits for that one. */
  static void serve(InputStream in, PrintWriter out) {
    var requests = new LinkedBlockingQueue<String>();
    var reader =
        new Thread(
            () -> {
              try {
                new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))
                    .lines()
                    .forEach(requests::add);
              } finally {
                System.exit(0);
              }
            },
            "hankelite-requests");
    reader.setDaemon(true);
    reader.start();
    try {
      while (true) {
        answer(requests.take(), out);
      }
    } catch (InterruptedException threadLost) {
      // Between commands nothing depends on this process, and the next one gets another.
      System.exit(Outcome.UNEXPECTED);
    }
  }

  private static void answer(String request, PrintWriter answers) {
    String[] words;
    try {
      var in = new ByteArrayInputStream(request.getBytes(StandardCharsets.UTF_8));
      words = Json.read(in, "The request").as(String[].class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var output = new StringWriter();
    var progress =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void println(String line) {
            send(
                line.startsWith(ProgressLines.WARNING)
                    ? Map.of("warning", line.substring(ProgressLines.WARNING.length()))
                    : Map.of("note", line),
                answers);
          }
        };
    Outcome outcome =
        Shell.runLiterally(Main.commands(words), words, new PrintWriter(output), progress);
    send(outcome.withOutput(output.toString()), answers);
  }

  private static void send(Object message, PrintWriter out) {
    out.println(Json.line(message));
  }
}
