package hankelite.internal.symbols.learn;

import static hankelite.testing.Tickets.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import hankelite.CaseOptions;
import hankelite.FitOptions;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.Json;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Performance;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolModelJson;
import hankelite.internal.symbols.regression.CaseSurvey;
import hankelite.local.LocalAutomata;
import hankelite.model.CaseEvent;
import hankelite.model.CaseRunner;
import hankelite.model.Durations;
import hankelite.model.SymbolModel;
import hankelite.testing.Tickets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What times, inputs and open cases teach, on processes whose truth is known. */
final class CaseLearnerTest {
  private static final FitOptions USUAL = FitOptions.builder().build();
  private static final CaseOptions TEAM = new CaseOptions(true, List.of("team"), List.of());

  private final Random random = new Random(1);

  private static CaseRunner after(SymbolModel model, List<CaseEvent> events) {
    CaseRunner runner = model.runner();
    events.forEach(runner::read);
    return runner;
  }

  private static Performance performance(SymbolModel model, List<List<CaseEvent>> cases) {
    return new LocalEngine()
        .distribute(Sequences.of(cases))
        .fold("testing", new Performance.Pass((FittedAutomaton) model));
  }

  private static double chance(CaseRunner runner, String symbol) {
    return runner.next(100).stream()
        .filter(next -> next.symbol().orElse("").equals(symbol))
        .findFirst()
        .orElseThrow()
        .probability();
  }

  @Test
  void lateAndTheIntervalsMeanWhatTheySay() {
    SymbolModel model = LocalAutomata.fit(Tickets.of(3000, 2000, random), TEAM, USUAL);
    var given = new double[3];
    var late = new double[3];
    var counts = new double[3];
    double covered = 0;
    List<List<CaseEvent>> test = Tickets.of(10_000, 2000, random);
    for (List<CaseEvent> events : test) {
      List<CaseEvent> prefix = events.subList(0, 1 + random.nextInt(3));
      // Any moment before the next event will do, if it is picked without a look at that event.
      double now = Tickets.last(prefix).time() + random.nextInt(3) * HOUR;
      if (events.get(prefix.size()).time() < now) {
        covered += 0.95;
        continue;
      }
      Durations durations = after(model, prefix).durations(now);
      double end = Tickets.last(events).time();
      covered +=
          durations.untilEnd(0.025) <= end - now && end - now <= durations.untilEnd(0.975) ? 1 : 0;
      for (double deadline = 10 * HOUR; deadline < 60 * HOUR; deadline += 8 * HOUR) {
        double chance = durations.late(deadline);
        int band = (int) Math.round((chance - 0.2) / 0.3);
        if (band >= 0 && band < 3 && Math.abs(chance - 0.2 - 0.3 * band) < 0.05) {
          counts[band]++;
          given[band] += chance;
          late[band] += end - events.get(0).time() > deadline ? 1 : 0;
        }
      }
    }
    for (int band = 0; band < 3; band++) {
      assertThat(late[band] / counts[band]).isCloseTo(given[band] / counts[band], within(0.05));
    }
    assertThat(covered / test.size()).isBetween(0.93, 0.97);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void openCasesTeachNeitherEndingsNorShortTimes(boolean named) {
    double cutoff = Tickets.START + 90 * HOUR;
    List<List<CaseEvent>> export = Tickets.until(Tickets.of(4000, 90, random), cutoff);
    List<List<CaseEvent>> open =
        export.stream().filter(events -> !Tickets.last(events).symbol().equals("close")).toList();
    assertThat(open.size() / 4000.0).isBetween(0.28, 0.38);
    SymbolModel model =
        LocalAutomata.fit(
            export,
            new CaseOptions(true, List.of("team"), named ? List.of("close") : List.of()),
            USUAL);
    assertThat(model.report().warnings().toString().contains("still open")).isEqualTo(!named);
    assertThat(model.report().counts().get("still open"))
        .isCloseTo(open.size(), Percentage.withPercentage(named ? 0 : 3));
    var ratios = new ArrayList<Double>();
    for (List<CaseEvent> events : open.subList(open.size() - 600, open.size() - 500)) {
      CaseRunner runner = after(model, events);
      assertThat(chance(runner, "")).isLessThan(0.02);
      ratios.add(runner.durations(cutoff).untilEnd(0.5) / trueMedian(events, cutoff));
    }
    assertThat(ratios.stream().mapToDouble(ratio -> Math.abs(ratio - 1)).average().orElseThrow())
        .isLessThan(0.1);
    // Leaving open cases out would lose the long ones, and with them the repeats.
    assertThat(model.reach(List.of("open", "mail", "work"), List.of("work")))
        .isCloseTo(0.4, within(0.03));
  }

  private double trueMedian(List<CaseEvent> prefix, double now) {
    var times = new double[2001];
    for (int i = 0; i < times.length; i++) {
      var events = new ArrayList<>(prefix);
      Tickets.finish(events, now, random);
      times[i] = Tickets.last(events).time() - now;
    }
    Arrays.sort(times);
    return times[times.length / 2];
  }

  @Test
  void inputsOfNoiseCostNothingAndAnOldCauseIsStillSeen() {
    SymbolModel model =
        LocalAutomata.fit(
            Tickets.of(600, 2000, random),
            new CaseOptions(true, List.of("noise", "size"), List.of()),
            USUAL);
    List<List<CaseEvent>> test = Tickets.of(1000, 2000, random);
    Performance found = performance(model, test);
    assertThat(found.perplexity(found.model()))
        .isLessThan(1.005 * found.perplexity(found.byOrder()))
        .isLessThan(0.95 * found.perplexity(found.trigram()));
  }

  @Test
  void aValueThatEachCaseHasToItselfDoesNotGiveAwayItsLength() {
    Supplier<List<List<CaseEvent>>> log =
        () ->
            Tickets.of(2000, 2000, random).stream()
                .map(
                    events -> {
                      var own =
                          Map.of(
                              "amount",
                              "" + random.nextInt(1 << 30),
                              "customer",
                              "c" + random.nextInt(1 << 30));
                      return events.stream()
                          .map(event -> new CaseEvent(event.symbol(), event.time(), own))
                          .toList();
                    })
                .toList();
    Performance found =
        performance(
            LocalAutomata.fit(
                log.get(), new CaseOptions(false, List.of("amount", "customer"), List.of()), USUAL),
            log.get());
    assertThat(found.perplexity(found.model()))
        .isLessThan(1.005 * found.perplexity(found.byOrder()));
  }

  @Test
  void anEventThatIsDatedAheadDoesNotLengthenTheWaitsOfOpenCases() {
    var export =
        new ArrayList<>(Tickets.until(Tickets.of(400, 90, random), Tickets.START + 90 * HOUR));
    export.add(List.of(new CaseEvent("open", Tickets.START + 900 * HOUR, Map.of())));
    SymbolModel model =
        LocalAutomata.fit(export, new CaseOptions(true, List.of(), List.of("close")), USUAL);
    assertThat(after(model, export.get(0).subList(0, 2)).durations().untilNext(0.975))
        .isBetween(12 * HOUR, 27 * HOUR);
  }

  @Test
  void openCasesAreFoundWhereTheWaitIsLongBesideTheLog() {
    var cases = new ArrayList<List<CaseEvent>>();
    for (int i = 0; i < 1000; i++) {
      double start = 0.36 * i;
      cases.add(
          List.of(
              new CaseEvent("a", start, Map.of()),
              new CaseEvent("review", start + 1, Map.of()),
              new CaseEvent(
                  "end", start + 1 + 100 * Math.exp(0.7 * random.nextGaussian()), Map.of())));
    }
    List<List<CaseEvent>> export = Tickets.until(cases, 360);
    assertThat(
            LocalAutomata.fit(export, new CaseOptions(true, List.of(), List.of()), USUAL)
                .report()
                .counts()
                .get("still open"))
        .isCloseTo(export.stream().filter(events -> events.size() < 3).count(), within(5L));
  }

  /** The last symbol is x if the first was a or the amount is high, but not both. */
  private List<CaseEvent> parity() {
    boolean first = random.nextBoolean();
    int amount = random.nextInt(1000);
    var events =
        new ArrayList<>(
            List.of(new CaseEvent(first ? "a" : "b", Double.NaN, Map.of("amount", "" + amount))));
    Stream.of("c", "d", first != amount >= 500 ? "x" : "y").map(CaseEvent::of).forEach(events::add);
    return events;
  }

  @Test
  void aCauseThreeEventsBackIsMultipliedByACasesNumber() {
    SymbolModel model =
        LocalAutomata.fit(
            Stream.generate(this::parity).limit(1000).toList(),
            new CaseOptions(false, List.of("amount"), List.of()),
            USUAL);
    List<List<CaseEvent>> test = Stream.generate(this::parity).limit(300).toList();
    assertThat(
            test.stream()
                .filter(
                    events ->
                        chance(after(model, events.subList(0, 3)), events.get(3).symbol()) > 0.5))
        .hasSizeGreaterThan(285);
    for (List<CaseEvent> events : test) {
      CaseRunner runner = after(model, events.subList(0, 3));
      assertThat(runner.reach(List.of("x"))).isCloseTo(chance(runner, "x"), within(0.01));
    }
  }

  @Test
  void aLogOfEndedCasesGivesTheModelOfItsSymbols() {
    List<List<CaseEvent>> cases = Tickets.of(300, 90, random);
    var columns = new SymbolColumns(null, "case", "event", "at", false, ReadOptions.DEFAULT);
    Partitioned<Sequences> log = new LocalEngine().distribute(Sequences.of(cases));
    assertThat(Json.text(SymbolModelJson.write(CaseLearner.fit(log, "", columns, USUAL))))
        .isEqualTo(
            Json.text(
                SymbolModelJson.write(
                    SymbolLearner.fit(Endings.ALL_ENDED.counts(log), "", columns, USUAL))));
  }

  @Test
  void endedCasesThatStopAtAnySymbolAreNotTakenForOpen() {
    for (int trial = 0; trial < 60; trial++) {
      int shortest = 1 + random.nextInt(8);
      int spread = 1 + random.nextInt(8);
      double stagger = new double[] {0, 0.002, 1}[trial % 3];
      var cases = new ArrayList<List<CaseEvent>>();
      for (int i = 0; i < 500; i++) {
        double start = i * stagger;
        cases.add(
            IntStream.range(0, shortest + random.nextInt(spread))
                .mapToObj(t -> new CaseEvent("s" + random.nextInt(5), start + t, Map.of()))
                .toList());
      }
      assertThat(
              OpenCases.found(
                  new CaseSurvey.Pass("", CaseOptions.NONE, CaseSurvey.SAMPLE_EVENTS)
                      .over(Sequences.of(cases).iterator())))
          .isEqualTo(Endings.ALL_ENDED);
    }
  }

  @Test
  void fixedWaitsAndZerosAreExact() {
    var cases = new ArrayList<List<CaseEvent>>();
    for (int i = 0; i < 200; i++) {
      double start = 1000.0 * i;
      cases.add(
          List.of(
              new CaseEvent("a", start, Map.of()),
              new CaseEvent("b", start, Map.of()),
              new CaseEvent("c", start + 60, Map.of()),
              new CaseEvent("d", start + 660, Map.of())));
    }
    SymbolModel model =
        LocalAutomata.fit(cases, new CaseOptions(true, List.of(), List.of()), USUAL);
    Durations first = after(model, cases.get(0).subList(0, 1)).durations();
    assertThat(
            List.of(
                first.untilNext(0.025),
                first.untilNext(0.975),
                first.untilEnd(0.025),
                first.untilEnd(0.975)))
        .containsExactly(0.0, 0.0, 660.0, 660.0);
    CaseRunner waiting = after(model, cases.get(0).subList(0, 2));
    assertThat(waiting.durations(20).untilEnd(0.5)).isEqualTo(640);
    assertThat(waiting.durations(20).late(659)).isGreaterThan(0.98);
    assertThat(waiting.durations(20).late(660)).isLessThan(0.02);
    assertThat(waiting.alarm(0.01, 60).raised()).isFalse();
    assertThat(waiting.alarm(0.01, 61).stalled()).isTrue();
    CaseRunner ended = after(model, cases.get(0));
    assertThat(ended.alarm(0.01, 1e9).raised()).isFalse();
    assertThat(List.of(ended.durations(1e9).late(659), ended.durations(1e9).late(660)))
        .containsExactly(1.0, 0.0);
  }

  @Test
  void durationsAreOrderedAndFiniteHoweverLongACaseHasBeenIdle() {
    for (int size : new int[] {1, 3, 60}) {
      SymbolModel model = LocalAutomata.fit(Tickets.of(size, 100, random), TEAM, USUAL);
      for (List<CaseEvent> prefix : Tickets.prefixes(Tickets.of(100, 100, random), random)) {
        double now =
            Tickets.last(prefix).time() + Math.floor(Math.exp(30 * random.nextDouble()) - 1);
        Durations durations = after(model, prefix).durations(now);
        double[] levels = random.doubles(20, 5e-4, 1 - 5e-4).sorted().toArray();
        assertThat(Vectors.map(levels, durations::untilNext)).isSorted();
        assertThat(Vectors.map(levels, durations::untilEnd)).isSorted();
        assertThat(Vectors.map(levels, level -> -durations.late(level * 1000 * HOUR))).isSorted();
        for (double level : levels) {
          assertThat(durations.untilNext(level)).isBetween(0.0, durations.untilEnd(level));
          assertThat(durations.untilEnd(level)).isFinite();
          assertThat(durations.late(level * 1000 * HOUR)).isBetween(0.0, 1.0);
        }
      }
    }
  }

  @Test
  void aRunnerGoesOnFromItsSavedStateAndRefusesTimeGoingBack() {
    SymbolModel model =
        LocalAutomata.fit(
            Tickets.of(200, 100, random),
            new CaseOptions(true, List.of("team", "size"), List.of()),
            USUAL);
    for (List<CaseEvent> events : Tickets.of(20, 100, random)) {
      CaseRunner resumed = model.runner();
      resumed.restore(after(model, events.subList(0, 2)).save());
      byte[] before = resumed.save();
      assertThatThrownBy(() -> resumed.read(new CaseEvent("work", 0, Map.of())))
          .hasMessageContaining("earlier");
      assertThat(resumed.save()).isEqualTo(before);
      resumed.read(events.get(2));
      CaseRunner whole = after(model, events.subList(0, 3));
      assertThat(resumed.next(3)).isEqualTo(whole.next(3));
      assertThat(resumed.durations().untilEnd(0.5)).isEqualTo(whole.durations().untilEnd(0.5));
      whole.read("work");
      assertThatThrownBy(whole::durations).hasMessageContaining("the time of each");
    }
  }
}
