package hankelite.ml;

import static hankelite.HankeliteException.Kind.USAGE;
import static hankelite.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.model.CaseEvent;
import hankelite.model.CaseRunner;
import hankelite.model.Durations;
import hankelite.testing.Tickets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Durations and inputs in the stage, which must give the runner's numbers. */
@Tag("slow")
class CaseTimesStageTest {
  private static final String EVENTS = "id string, t long, event string, team string";

  private final List<List<CaseEvent>> tickets = Tickets.of(3, 10, new Random(0));
  private final long now = (long) (Tickets.START + 500 * Tickets.HOUR);
  private final Feed feed;

  CaseTimesStageTest(@TempDir Path folder) {
    feed = new Feed(folder, EVENTS);
  }

  private static List<String> lines(List<List<CaseEvent>> cases, int from, int to) {
    var lines = new ArrayList<String>();
    for (int i = 0; i < cases.size(); i++) {
      for (CaseEvent event : cases.get(i).subList(from, Math.min(to, cases.get(i).size()))) {
        lines.add(
            "c%d,%.0f,%s,%s"
                .formatted(i, event.time(), event.symbol(), event.inputs().get("team")));
      }
    }
    return lines;
  }

  private static SymbolDistribution learner() {
    return new SymbolDistribution()
        .setIdCol("id")
        .setTimeCol("t")
        .setSymbolCol("event")
        .setDurations(true)
        .setInputCols("team")
        .setEnd("close");
  }

  private SymbolDistributionModel fit(int seed) {
    return learner()
        .setOpen(true)
        .setRemaining(true)
        .setDeadline("30h")
        .setNext(1)
        .fit(feed.table(lines(Tickets.of(300, 100, new Random(seed)), 0, 99)));
  }

  private void assertRunnersNumbers(List<Row> rows, SymbolDistributionModel model, int count) {
    assertThat(rows).hasSize(count);
    for (Row row : rows) {
      Row score = row.getAs("score");
      CaseRunner runner = model.fitted().runner();
      tickets.get(Integer.parseInt(row.getString(0).substring(1))).stream()
          .limit(score.<Long>getAs("position"))
          .forEach(runner::read);
      Durations durations = model.isSet(model.now()) ? runner.durations(now) : runner.durations();
      assertThat(Stream.of("wait_predicted", "remaining_lower", "late").map(score::<Double>getAs))
          .containsExactly(
              durations.untilNext(0.5),
              durations.untilEnd((1 - 0.95) / 2),
              durations.late(30 * Tickets.HOUR));
      assertThat(score.<Row>getList(score.fieldIndex("next")).get(0).getDouble(1))
          .isEqualTo(runner.next(1).get(0).probability());
    }
  }

  @Test
  void aStreamGivesTheRunnersNumbersAcrossBatchesAndAChangeOfModel() throws Exception {
    SymbolDistributionModel first = fit(1);
    assertRunnersNumbers(feed.deliver(first::transform, lines(tickets, 0, 2)), first, 6);
    assertRunnersNumbers(feed.deliver(first::transform, lines(tickets, 2, 3)), first, 3);
    SymbolDistributionModel second = fit(2);
    assertRunnersNumbers(feed.deliver(second::transform, lines(tickets, 3, 4)), second, 3);

    second.setNow(Long.toString(now)).setFalseAlarms(0.01);
    Dataset<Row> idle = second.transform(feed.table(lines(tickets, 0, 2)));
    assertRunnersNumbers(idle.collectAsList(), second, 6);
    assertThat(idle.where("score.kind = 'stalled'").count()).isEqualTo(6);
  }

  @Test
  void whatLacksTimesIsRefused() {
    Dataset<Row> events = feed.table(lines(tickets, 0, 99));
    assertRefused(
        USAGE,
        () ->
            new SymbolDistribution()
                .setIdCol("id")
                .setSymbolCol("event")
                .setDurations(true)
                .fit(events),
        "timeCol");
    assertRefused(USAGE, () -> learner().setDeadline("3d").fit(events), "remaining");
    assertRefused(
        USAGE,
        () -> learner().setDurations(false).setRemaining(true).fit(events).transform(events),
        "durations");
  }
}
