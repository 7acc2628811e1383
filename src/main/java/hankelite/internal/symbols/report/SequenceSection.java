package hankelite.internal.symbols.report;

import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Html;
import java.util.List;
import java.util.Locale;

/** The least likely sequences, each with its worst step marked. */
public final class SequenceSection {
  private static final String ID = "sequences";
  private static final String TITLE = "Least likely sequences";
  public static final Html WITHOUT_INPUT = Html.awaitingInput(ID, TITLE);

  private SequenceSection() {}

  public static Html of(List<UnlikelyStepPass.Entry> entries) {
    List<List<Object>> rows =
        entries.stream()
            .map(
                entry ->
                    List.<Object>of(
                        entry.excerpt().id(),
                        entry.copies(),
                        String.format(
                            Locale.ROOT, "%.2g", Math.exp(entry.score().worstLogProbability())),
                        Evaluation.show(entry.score().logProbability()),
                        entry.excerpt().steps()))
            .toList();
    return Html.section(
        ID,
        TITLE,
        Html.note("Ranked by the probability of the worst step, which is marked."),
        Html.table(
            List.of("Id", "Copies", "Worst step", "Log probability", "Sequence"),
            rows,
            UnlikelyStepPass.SHOWN));
  }
}
