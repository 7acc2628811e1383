package hankelite.cli.job;

import hankelite.internal.io.files.FileFormat;
import hankelite.internal.spark.Session;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Warns of flags that do nothing in a run. Scripts pass them, so they are never refused. */
public final class UnusedFlags {
  private UnusedFlags() {}

  /** Warns of those flags that were typed. {@code when} ends the sentence, as in "on symbols". */
  public static void warn(Session session, CommandSpec command, String when, String... flags) {
    List<String> typed = Arrays.stream(flags).filter(flag -> isTyped(command, flag)).toList();
    if (!typed.isEmpty()) {
      int last = typed.size() - 1;
      String subject =
          last == 0
              ? typed.get(0) + " has"
              : String.join(", ", typed.subList(0, last)) + " and " + typed.get(last) + " have";
      session.progress().warn(subject + " no effect " + when + ".");
    }
  }

  /** Warns of the flags that other flags of the same command leave with nothing to do. */
  static void warnOfCombinations(Session session, CommandSpec command) {
    // Other commands take their columns from a model.
    boolean namesColumns = command.qualifiedName().matches("hankelite (fit|stats) .*");
    if (namesColumns && !isTyped(command, "--time")) {
      warn(
          session,
          command,
          "without --time",
          "--time-unit",
          "--time-format",
          "--zone",
          "--max-gap",
          "--date-order",
          "--absent");
    } else if (namesColumns && !command.name().matches("series|forecast")) {
      warn(session, command, "on " + command.name(), "--max-gap");
    }
    if (isTyped(command, "--symbol")) {
      warn(session, command, "on a table of events", "--keep-empty");
    }
  }

  /** Warns of the reading flags that files of this format have no use for. */
  public static void warnOfFormat(Session session, CommandSpec command, FileFormat format) {
    if (format == FileFormat.JSON_LINES) {
      warn(session, command, "on JSON Lines", "--delimiter", "--no-header", "--skip-rows");
    } else if (format != FileFormat.DELIMITED) {
      warn(
          session,
          command,
          format == FileFormat.XES ? "on XES" : "on typed columns",
          "--delimiter",
          "--no-header",
          "--skip-rows",
          "--encoding");
    }
  }

  /** An option may have two names, of which only the one that was used counts. */
  static boolean isTyped(CommandSpec command, String flag) {
    ParseResult parsed = command.commandLine().getParseResult();
    return parsed.hasMatchedOption(flag)
        && parsed.originalArgs().stream().anyMatch(word -> (word + "=").startsWith(flag + "="));
  }
}
