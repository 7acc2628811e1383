package hankelite.internal.symbols.report;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.schema.Counted;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The cases that {@code detect} would raise an alarm on, each with its cause marked. */
public final class AlarmSection {
  private static final String ID = "alarms";
  private static final String TITLE = "Alarmed cases";

  private AlarmSection() {}

  public static Html of(FittedAutomaton model, Partitioned<Sequences> sequences) {
    Optional<NormalCases> normal = model.normal();
    if (normal.isEmpty()) {
      return Html.section(
          ID,
          TITLE,
          Html.note(
              "This model does not know what normal cases score. Fit it again, or run detect with"
                  + " --calibrate."));
    }
    AlarmPass.Found found = sequences.fold("raising alarms", new AlarmPass(model));
    double threshold = normal.get().exceededBy(Detection.USUAL_RATE);
    String summary =
        String.format(
            Locale.ROOT,
            "%s in %s (%.2f%%), where normal ones give about %.2g%%. An alarm is a score above %s.",
            Counted.of(found.alarms(), "alarm"),
            Counted.of(found.cases(), "case"),
            100.0 * found.alarms() / Math.max(1, found.cases()),
            100 * Math.pow(10, -threshold),
            Evaluation.show(threshold));
    if (found.alarms() == 0) {
      return Html.section(ID, TITLE, Html.note(summary));
    }
    return Html.section(
        ID,
        TITLE,
        Html.note(summary + " The strangest come first, with the event to blame marked."),
        Html.table(
            List.of("Id", "Copies", "Score", "Sequence"),
            found.strangest().stream().map(AlarmSection::row).toList(),
            AlarmPass.SHOWN));
  }

  private static List<Object> row(AlarmPass.Entry entry) {
    return List.of(
        entry.excerpt().id(),
        entry.copies(),
        Evaluation.show(entry.score()),
        entry.excerpt().steps());
  }
}
