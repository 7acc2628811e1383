package hankelite.internal.io.pipe;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.follow.Follower.Answer;
import hankelite.internal.io.follow.Follower.Refused;
import hankelite.internal.io.follow.Follower.Scored;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.kind.Pipe;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.Truth;
import hankelite.internal.schema.Counted;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers each row of a pipe with its score. A bad row is reported and skipped. */
public final class PipeAlarms {
  private final Roles roles;
  private final Progress progress;
  private final OpenIds ids;

  /** The place of the label among the columns that are read, or −1. */
  private final int label;

  private final AlarmTally tally = new AlarmTally();
  private long skipped;

  private PipeAlarms(LiveModel model, boolean labeled, Progress progress) {
    this.roles = model.roles();
    this.progress = progress;
    this.ids = new OpenIds(model, Runtime.getRuntime().maxMemory() / 4, progress::warn);
    this.label = labeled ? roles.names().size() : -1;
  }

  /**
   * Runs until the input ends or nobody takes the answers.
   *
   * @param added the columns of the model's cells, which begin with the score and the alarm
   * @param label the column that says what is truly a fault
   */
  public static AlarmTally run(
      Pipe pipe, LiveModel model, List<Column> added, @Nullable String label) {
    var alarms = new PipeAlarms(model, label != null, pipe.session().progress());
    var wanted = new ArrayList<>(model.roles().names());
    Optional.ofNullable(label).ifPresent(wanted::add);
    PipedRows.open(pipe, new PipedRows.Shape(model.roles().reading(), wanted, added))
        .ifPresent(alarms::answerAll);
    return alarms.tally;
  }

  private void answerAll(PipedRows rows) {
    // Where only their order places rows, a blank one is a step with every value missing.
    boolean keepBlanks = roles.keys().isEmpty();
    for (boolean more = true; more; ) {
      try {
        more = rows.next();
        if (more && (keepBlanks || !rows.row().isBlank())) {
          answer(rows);
        }
      } catch (HankeliteException bad) {
        skip(bad);
      }
    }
    if (skipped > 0 && tally.scored() + tally.unscored() == 0) {
      throw HankeliteException.badData(
          "Every row of standard input was skipped. Check that it is the model's kind of data.");
    }
    if (skipped > 0) {
      progress.warn("Skipped " + Counted.of(skipped, "bad row") + ".");
    }
  }

  /** Reads the label first, so that a bad one changes no state. */
  private void answer(PipedRows rows) {
    Truth truth = label < 0 ? Truth.UNKNOWN : truth(rows.row());
    Answer answer = ids.answer(rows.row());
    if (answer instanceof Scored scored) {
      @Nullable Object[] cells = scored.cells();
      double score = cells[0] instanceof Double known ? known : Double.NaN;
      tally.add(score, cells[1] instanceof Integer alarm && alarm == 1, truth);
      rows.answer(cells);
    } else {
      skip(((Refused) answer).problem());
    }
  }

  private Truth truth(Cursor row) {
    String text = row.text(label);
    return CellSyntax.truth(text)
        .orElseThrow(() -> row.error(label, Names.quote(text) + " " + Truth.NOT_A_LABEL));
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
