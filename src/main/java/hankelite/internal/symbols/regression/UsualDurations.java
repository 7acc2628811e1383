package hankelite.internal.symbols.regression;

import hankelite.HankeliteException;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.context.Bins;
import hankelite.internal.symbols.context.Coding;
import hankelite.internal.symbols.context.DurationScale;
import hankelite.internal.symbols.context.Timing;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.regression.Spans.Span;
import hankelite.model.CaseEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the durations that follow each symbol in some cases, which the regression then bends. */
final class UsualDurations {
  private static final int CURVES = 8;
  private static final int BANDS = 6;

  /** How many durations' worth a symbol takes from all symbols, and a band from its symbol. */
  private static final double FROM_ALL = 1;

  private static final double FROM_SYMBOL = 10;

  private record Seen(int symbol, Future future) {}

  private final Coding coding;
  private final List<Seen> seen = new ArrayList<>();

  private UsualDurations(Coding coding) {
    this.coding = coding;
  }

  static Timing of(List<List<CaseEvent>> cases, Cutoff cutoff, Coding coding, Alphabet alphabet) {
    var usual = new UsualDurations(coding);
    for (List<CaseEvent> events : cases) {
      for (int length = 1; length <= events.size(); length++) {
        Future future = Future.of(events, length, cutoff.of(events));
        if (future != null) {
          usual.seen.add(new Seen(alphabet.code(events.get(length - 1).symbol()), future));
        }
      }
    }
    DurationScale waiting = usual.scale(Future::waiting, 1, one -> coding.classOf(one.symbol));
    Bins waits = waiting.bins();
    DurationScale rest =
        usual.scale(
            Future::rest,
            BANDS,
            one ->
                Timing.situation(
                    coding.classOf(one.symbol),
                    BANDS,
                    waits,
                    (int) waits.place(one.future.waiting().length())));
    return new Timing(
        waiting,
        rest,
        usual.medians(Future::waiting, alphabet.size()),
        usual.medians(Future::remaining, alphabet.size()));
  }

  private List<Spans> grouped(
      Function<Future, @Nullable Span> duration, int groups, ToIntFunction<Seen> group) {
    List<Spans> all = Stream.generate(Spans::new).limit(groups).toList();
    for (Seen one : seen) {
      Span span = duration.apply(one.future);
      if (span != null) {
        all.get(group.applyAsInt(one)).add(span);
      }
    }
    return all;
  }

  private DurationScale scale(
      Function<Future, @Nullable Span> duration, int bands, ToIntFunction<Seen> situation) {
    Spans all = grouped(duration, 1, one -> 0).get(0);
    if (all.finished().length == 0) {
      throw HankeliteException.badData(
          "There are no durations to learn from: no case that has ended has two events. Check --id"
              + " and --end, or leave out --durations.");
    }
    Bins bins = Bins.of(all.finished());
    double[] pooled =
        all.probabilities(bins, Vectors.filled(bins.count(), 1.0 / bins.count()), FROM_ALL);
    double[][] bySymbol =
        grouped(duration, coding.classes(), one -> coding.classOf(one.symbol)).stream()
            .map(spans -> spans.probabilities(bins, pooled, FROM_ALL))
            .toArray(double[][]::new);
    List<Spans> byBand = grouped(duration, bands * coding.classes(), situation);
    var usual = new double[byBand.size()][];
    Arrays.setAll(
        usual,
        i ->
            bands == 1
                ? bySymbol[i]
                : byBand.get(i).probabilities(bins, bySymbol[i / bands], FROM_SYMBOL));
    return new DurationScale(
        bins,
        Arrays.stream(usual).map(UsualDurations::hazards).toArray(double[][]::new),
        curves(pooled));
  }

  private static double[] hazards(double[] probabilities) {
    var hazards = new double[probabilities.length - 1];
    double later = probabilities[hazards.length];
    for (int bin = hazards.length - 1; bin >= 0; later += probabilities[bin--]) {
      hazards[bin] =
          Math.min(DurationScale.MOST_HAZARD, StrictMath.log1p(probabilities[bin] / later));
    }
    return hazards;
  }

  /**
   * Returns cosines of a duration's rank among all, of which the first is flat. The quicker ones
   * are fainter.
   */
  private static double[][] curves(double[] pooled) {
    var curves = new double[pooled.length - 1][CURVES];
    double below = 0;
    for (int bin = 0; bin < curves.length; below += pooled[bin++]) {
      for (int k = 0; k < CURVES; k++) {
        curves[bin][k] =
            StrictMath.cos(Math.PI * k * (below + pooled[bin] / 2)) / Math.pow(k + 1, 0.25);
      }
    }
    return curves;
  }

  private double[] medians(Function<Future, @Nullable Span> duration, int symbols) {
    double overall = grouped(duration, 1, one -> 0).get(0).median(0);
    return grouped(duration, symbols + 1, Seen::symbol).stream()
        .mapToDouble(spans -> spans.median(overall))
        .toArray();
  }
}
