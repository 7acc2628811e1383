package hankelite.internal.symbols.regression;

import hankelite.CaseOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Hashing;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a log holds, and a sample of its cases that does not depend on how it is partitioned.
 *
 * @param lasts how many cases stop with each symbol, of all that occur
 * @param blanks by input, the events without a value
 * @param sample the cases of lowest hash, in its order, until they have {@link #SAMPLE_EVENTS}
 */
public record CaseSurvey(
    long cases, SortedMap<String, Long> lasts, Map<String, Long> blanks, List<Sampled> sample)
    implements Serializable {
  public static final int SAMPLE_EVENTS = 80_000;

  /** However long they are, so that some can be held out. */
  private static final int LEAST_SAMPLED = 5;

  /** The share of events that may be dated past the export, as planned and mistyped ones are. */
  private static final double POSTDATED = 0.005;

  private static final int BYTES_PER_EVENT = 64;

  /** A case, by a hash of its id. */
  public record Sampled(long hash, List<CaseEvent> events) implements Serializable {}

  /**
   * Returns the last time, or NaN. A few that follow a gap unlike any in the later half do not
   * count.
   */
  public double cutoff() {
    double[] times =
        sample.stream()
            .flatMap(one -> one.events.stream())
            .mapToDouble(CaseEvent::time)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    int last = times.length - 1 - (int) (POSTDATED * times.length);
    double usualGap =
        IntStream.range(last / 2, last).mapToDouble(i -> times[i + 1] - times[i]).max().orElse(0);
    while (last + 1 < times.length && times[last + 1] - times[last] <= 2 * usualGap) {
      last++;
    }
    return times.length == 0 ? Double.NaN : times[last];
  }

  /** Says whether the sample has every case. */
  boolean isWhole() {
    return sample.size() == cases;
  }

  public List<List<CaseEvent>> sampledCases() {
    return sample.stream().map(Sampled::events).toList();
  }

  /**
   * The pass that takes the survey.
   *
   * @param source names the data in messages
   * @param sampleEvents about how many events the sample is to have, or 0 for none
   */
  public record Pass(String source, CaseOptions options, int sampleEvents)
      implements Fold<Sequences, CaseSurvey> {
    @Override
    public CaseSurvey over(Iterator<Sequences> blocks) {
      var total = new CaseSurvey(0, new TreeMap<>(), new TreeMap<>(), List.of());
      while (blocks.hasNext()) {
        total = merge(total, of(blocks.next()));
      }
      return total;
    }

    private CaseSurvey of(Sequences block) {
      var lasts = new TreeMap<String, Long>();
      block.symbols().forEach(symbol -> lasts.put(symbol, 0L));
      var blanks = new TreeMap<String, Long>();
      options
          .inputs()
          .forEach(
              name ->
                  block.forEachValue(
                      name, value -> blanks.merge(name, value.isEmpty() ? 1L : 0L, Long::sum)));
      var sample = new ArrayList<Sampled>();

      for (int i = 0; i < block.size(); i++) {
        List<CaseEvent> events = block.events(i);
        long hash = sampleEvents == 0 ? 0 : Hashing.of(block.id(i));
        if (options.hasContext() && events.size() > Limits.MAX_CONTEXT_EVENTS) {
          throw HankeliteException.badData(
              "%s: the case '%s' is past the limit of %d events for a fit with durations or inputs."
                  + " Cut it into shorter cases, as by adding its day to --id.",
              source, block.id(i), Limits.MAX_CONTEXT_EVENTS);
        }
        if (!events.isEmpty()) {
          CaseEvent last = events.get(events.size() - 1);
          lasts.merge(last.symbol(), 1L, Long::sum);

          // The traces of several files may share their names.
          hash = Hashing.combine(hash, Double.doubleToLongBits(last.time()) + events.size());
        }
        sample.add(new Sampled(hash, events));
      }
      return new CaseSurvey(block.size(), lasts, blanks, sample);
    }

    @Override
    public CaseSurvey merge(CaseSurvey earlier, CaseSurvey later) {
      later.lasts.forEach((symbol, count) -> earlier.lasts.merge(symbol, count, Long::sum));
      Alphabet.checkSize(earlier.lasts.size(), source);
      later.blanks.forEach((input, count) -> earlier.blanks.merge(input, count, Long::sum));
      var both = new ArrayList<>(earlier.sample);
      both.addAll(later.sample);
      both.sort(Comparator.comparingLong(Sampled::hash));
      var sample = new ArrayList<Sampled>();
      for (long events = 0;
          sample.size() < both.size()
              && sampleEvents > 0
              && (events < sampleEvents || sample.size() < LEAST_SAMPLED); ) {
        Sampled next = both.get(sample.size());
        // A copy, since a view would keep its whole block.
        sample.add(new Sampled(next.hash, List.copyOf(next.events)));
        events += Math.max(1, next.events.size());
      }
      return new CaseSurvey(earlier.cases + later.cases, earlier.lasts, earlier.blanks, sample);
    }

    @Override
    public long resultBytes() {
      return (1L << 20) + (long) BYTES_PER_EVENT * sampleEvents * (1 + options.inputs().size());
    }
  }
}
