package hankelite.internal.symbols.report;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.kind.Detection;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import hankelite.internal.schema.Counted;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import java.util.List;
import java.util.Locale;

/** The page's one ranking of cases by how strange they are, each with its cause marked. */
public final class RankingSection {
  private static final String ID = "sequences";
  private static final String TITLE = "The strangest cases";

  public static final Html WITHOUT_INPUT = Html.awaitingInput(ID, TITLE);

  private RankingSection() {}

  public static Html of(FittedAutomaton model, Partitioned<Sequences> sequences) {
    RankingPass.Found found = sequences.fold("ranking cases", new RankingPass(model));
    return Html.section(
        ID,
        TITLE,
        Html.note(
            model
                .normal()
                .map(normal -> summary(found, normal.exceededBy(Detection.USUAL_RATE)))
                .orElse(
                    "This model does not know what normal cases score, so it raises no alarms. A"
                        + " score of 3 means that the marked event had a probability of 1 in"
                        + " 1,000.")),
        Html.table(
            List.of("Id", "Copies", "Score", "Alarm", "Sequence"),
            found.strangest().stream().map(RankingSection::row).toList(),
            RankingPass.SHOWN));
  }

  private static String summary(RankingPass.Found found, double threshold) {
    return String.format(
        Locale.ROOT,
        "%s in %s (%.2f%%), where normal ones give about %.2g%%. An alarm is a score above %s. The"
            + " event to blame is marked.",
        Counted.of(found.alarms(), "alarm"),
        Counted.of(found.cases(), "case"),
        100.0 * found.alarms() / Math.max(1, found.cases()),
        100 * Math.pow(10, -threshold),
        Evaluation.show(threshold));
  }

  private static List<Object> row(RankingPass.Entry entry) {
    return List.of(
        entry.excerpt().id(),
        entry.copies(),
        Evaluation.show(entry.score()),
        entry.alarm() ? "yes" : "no",
        entry.excerpt().steps());
  }
}
