package hankelite.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** The public logs with times and inputs, of which every fifth case tests. */
public enum PublicLog {
  HELPDESK("org:resource", false),
  PROBLEMS("org:resource,org:group", false),
  LOANS("org:resource", true),
  INCIDENTS("org:resource,org:group,impact,product", true);

  public final String inputs;
  public final String flags;

  PublicLog(String inputs, boolean lifecycle) {
    this.inputs = inputs;
    flags =
        " --durations --inputs "
            + inputs
            + (lifecycle ? " --symbol concept:name+lifecycle:transition" : "");
  }

  /** Returns its place in the folder of public data. */
  public String file() {
    return "events/" + name().toLowerCase(Locale.ROOT) + ".xes.gz";
  }

  /** Writes the training or the test traces of a log, so many times over, and returns the file. */
  public static Path part(Path log, boolean test, int copies, Path to) throws IOException {
    String whole;
    try (var in = new GZIPInputStream(Files.newInputStream(log))) {
      whole = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    String[] pieces = whole.substring(0, whole.lastIndexOf("</log>")).split("(?=<trace>)");
    try (var out = Files.newBufferedWriter(to)) {
      out.write(pieces[0]);
      for (int copy = 0; copy < copies; copy++) {
        for (int trace = 0; trace + 1 < pieces.length; trace++) {
          if ((trace % 5 == 4) == test) {
            out.write(
                copy == 0
                    ? pieces[trace + 1]
                    : pieces[trace + 1].replaceFirst(
                        "key=\"concept:name\" value=\"", "$0" + copy + "-"));
          }
        }
      }
      out.write("</log>");
    }
    return to;
  }
}
