package hankelite.internal.io.pipe;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.follow.Follower.Answer;
import hankelite.internal.io.follow.Follower.Refused;
import hankelite.internal.io.follow.Follower.Scored;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.kind.Pipe;
import hankelite.internal.schema.Counted;
import java.util.List;

/** Answers each row of a pipe with what a model makes of it. A bad row is reported and skipped. */
public final class PipeRun {
  private final Roles roles;
  private final Progress progress;
  private final OpenIds ids;
  private long taken;
  private long skipped;

  /** What is told whether the input is JSON Lines, and its columns, before a row is answered. */
  @FunctionalInterface
  public interface Start {
    void of(boolean json, List<String> names);
  }

  private PipeRun(LiveModel model, Progress progress) {
    this.roles = model.roles();
    this.progress = progress;
    this.ids = new OpenIds(model, Runtime.getRuntime().maxMemory() / 4, progress::warn);
  }

  /**
   * Runs until the input ends or nobody takes the answers.
   *
   * @param added the columns of the model's cells. A row that gains no cells is not written
   */
  public static void run(Pipe pipe, LiveModel model, List<Column> added, Start start) {
    var run = new PipeRun(model, pipe.session().progress());
    PipedRows.open(pipe, new PipedRows.Shape(run.roles.reading(), run.roles.names(), added))
        .ifPresent(rows -> run.answerAll(rows, start));
  }

  private void answerAll(PipedRows rows, Start start) {
    // JSON has no header, so only its first row shows the columns.
    boolean readFirst = rows.isJson() && next(rows);
    start.of(rows.isJson(), rows.names());
    for (boolean more = readFirst || next(rows); more; more = next(rows)) {
      try {
        answer(rows);
      } catch (HankeliteException bad) {
        skip(bad);
      }
    }
    if (skipped > 0 && taken == 0) {
      throw HankeliteException.badData(
          "Every row of standard input was skipped. Check that it is the model's kind of data.");
    }
    if (skipped > 0) {
      progress.warn("Skipped " + Counted.of(skipped, "bad row") + ".");
    }
  }

  private boolean next(PipedRows rows) {
    // Where only their order places rows, a blank one is a step with every value missing.
    boolean keepBlanks = roles.keys().isEmpty();
    while (true) {
      try {
        if (!rows.next()) {
          return false;
        } else if (keepBlanks || !rows.row().isBlank()) {
          return true;
        }
      } catch (HankeliteException bad) {
        skip(bad);
      }
    }
  }

  private void answer(PipedRows rows) {
    Answer answer = ids.answer(rows.row());
    if (answer instanceof Scored scored) {
      taken++;
      if (scored.cells().length > 0) {
        rows.answer(scored.cells());
      }
    } else {
      skip(((Refused) answer).problem());
    }
  }

  private void skip(HankeliteException bad) {
    progress.note("Skipped a row. " + bad.getMessage());
    if (++skipped == 1 && roles.time() == null) {
      progress.warn(
          "Without --time, a skipped row leaves no gap, so the rows after it may raise false"
              + " alarms. Send a blank for a value that was lost.");
    }
  }
}
