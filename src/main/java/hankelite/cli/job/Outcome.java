package hankelite.cli.job;

import hankelite.HankeliteException;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import hankelite.internal.store.JsonValue;

/**
 * How a command ended. As a result file, it brings that news back from a driver on a cluster.
 *
 * @param output what the command printed as its result
 * @param run names the submission, so that an earlier one's file is not taken for its own
 */
public record Outcome(int exitCode, String message, String output, String run) {
  public static final int UNEXPECTED = 1;
  public static final int USAGE = 2;
  public static final int BAD_DATA = 3;
  public static final int QUALITY = 4;

  /** Ends a command with a given outcome. It has no stack trace, since it reports no bug. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Outcome outcome;

    public Failure(Outcome outcome) {
      super("exit code " + outcome.exitCode + ": " + outcome.message, null, false, false);
      this.outcome = outcome;
    }

    public Outcome outcome() {
      return outcome;
    }
  }

  /** Returns an outcome of this submission, which submit-scripts/submit names. */
  public static Outcome of(int exitCode, String message) {
    return new Outcome(
        exitCode, Redaction.of(message), "", System.getProperty("spark.hankelite.run", ""));
  }

  public Outcome withOutput(String text) {
    return new Outcome(exitCode, message, text, run);
  }

  public void write(Session session, String path) {
    StoredFiles.write(session, path, Json.text(this) + "\n");
  }

  /** Says whether a path holds a result file. */
  static boolean isAt(Session session, String path) {
    try {
      read(session, path);
      return true;
    } catch (HankeliteException somethingElse) {
      return false;
    }
  }

  public static Outcome read(Session session, String path) {
    JsonValue fields = Storage.read(session, path, Json::read);
    Outcome outcome = fields.as(Outcome.class);
    fields
        .get("exitCode")
        .require(outcome.exitCode >= 0 && outcome.exitCode <= QUALITY, "an exit code");
    return outcome;
  }
}
