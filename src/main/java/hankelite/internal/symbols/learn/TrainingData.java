package hankelite.internal.symbols.learn;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Parallel;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Routed;
import hankelite.internal.schema.Limits;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.StringCounts.Count;
import java.util.ArrayList;
import java.util.List;

/**
 * The strings of a fit, laid out in a way that depends on the data alone and not on how it came
 * partitioned. Small data is collected once and stays on the driver. Large data is regrouped by
 * content, so that copies meet, and only a sample for choosing settings is collected.
 */
final class TrainingData implements AutoCloseable {
  /** The most steps of distinct strings that settings are chosen on. */
  static final long SAMPLE_STEPS = 1_000_000;

  private static final int STEPS_PER_PARTITION = 1_500_000;
  private static final int MAX_PARTITIONS = 10_000;
  private static final int STEPS_PER_THREAD = 30_000;
  private static final int MAX_THREADS = 16;

  /** With fewer strings than this to choose on, long ones are cut so that some can be held out. */
  private static final int FEW_STRINGS = 200;

  private static final int PIECE_LENGTH = 100;

  private final List<Partitioned<?>> kept = new ArrayList<>();
  private final LocalEngine threads;
  private final StringSurvey census;
  private final Alphabet alphabet;
  private final StringCounts sample;
  private final StringCounts wholeSample;
  private final Partitioned<Corpus> all;
  private final boolean large;

  /** Reads the input once, and refuses it unless an automaton of so many states would fit. */
  TrainingData(Partitioned<StringCounts> input, String source, long sampleSteps, int states) {
    threads = new LocalEngine(input.engine().progress(), Parallel.cores());
    try {
      Partitioned<StringCounts> blocks = keep(input);
      StringSurvey found = blocks.fold("reading", new StringSurvey.Pass(source));
      if (found.symbols().isEmpty()) {
        throw HankeliteException.badData(
            "There are no symbols in %s. Check the path, and that it holds at least one sequence.",
            source);
      }
      if (found.storedSteps() > sampleSteps) {
        int buckets =
            (int) Math.min(MAX_PARTITIONS, 2 * Math.ceil(found.steps() / STEPS_PER_PARTITION / 2));
        blocks = keep(regroup(blocks, buckets));
        found = blocks.fold("finding distinct strings", new StringSurvey.Pass(source));
      }
      census = found;
      var symbols = new Alphabet(List.copyOf(census.symbols()));
      alphabet = symbols;
      large = census.storedSteps() > sampleSteps;
      double share = large ? Math.min(1, sampleSteps / census.steps()) : 1;
      boolean cut =
          share * census.sequences() < FEW_STRINGS
              && census.steps() > 2 * PIECE_LENGTH * census.sequences();
      if (large) {
        all = keep(blocks.map(block -> block.corpus(symbols, Count::total)));
        sample =
            collect(blocks.map(block -> (cut ? block.cut(PIECE_LENGTH) : block).thinned(share)))
                .decided();
        // A few strings could be so long that one of them would not fit.
        wholeSample =
            !cut
                ? sample
                : share * census.sequences() < CaseCalibrator.LEAST_CASES
                    ? StringCounts.EMPTY
                    : collect(blocks.map(block -> block.thinned(share)));
      } else {
        StringCounts whole = collect(blocks);
        all = onThreads(whole.corpus(symbols, Count::total));
        sample = (cut ? whole.cut(PIECE_LENGTH) : whole).decided();
        wholeSample = whole;
      }
      Limits.checkAutomaton(alphabet.size(), states);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private <T> Partitioned<T> keep(Partitioned<T> data) {
    Partitioned<T> cached = data.cached();
    kept.add(cached);
    return cached;
  }

  private static Partitioned<StringCounts> regroup(Partitioned<StringCounts> blocks, int buckets) {
    return blocks
        .<StringCounts>shuffle(
            buckets,
            (partition, items) ->
                Iterators.flatMap(
                    items,
                    block ->
                        Iterators.map(
                            block.deal(buckets).entrySet().iterator(),
                            bucket -> new Routed<>(bucket.getKey(), bucket.getValue()))))
        .transform(
            (partition, items) -> {
              var merged = new StringCounts.Builder();
              items.forEachRemaining(merged::addAll);
              return Iterators.of(merged.build());
            });
  }

  private static StringCounts collect(Partitioned<StringCounts> blocks) {
    var merged = new StringCounts.Builder();
    blocks.gather("collecting strings", merged::addAll);
    return merged.build();
  }

  StringSurvey census() {
    return census;
  }

  Alphabet alphabet() {
    return alphabet;
  }

  /** Returns whether the sample is only a part of the data. */
  boolean large() {
    return large;
  }

  /** Returns the strings that settings are chosen on, each occurrence on its side. */
  StringCounts sample() {
    return sample;
  }

  /** Returns a sample in which no string is cut, and whose sides mean nothing. */
  StringCounts wholeSample() {
    return wholeSample;
  }

  Partitioned<Corpus> all() {
    return all;
  }

  /** Spreads strings over this machine's threads, in parts that do not depend on their number. */
  Partitioned<Corpus> onThreads(Corpus corpus) {
    long wanted = Long.highestOneBit(corpus.strings().steps() / STEPS_PER_THREAD);
    return threads.distribute(corpus.split((int) Math.max(1, Math.min(MAX_THREADS, wanted))));
  }

  /** Keeps strings on one thread, for work that runs side by side with other work. */
  Partitioned<Corpus> onOneThread(Corpus corpus) {
    return threads.distribute(List.of(corpus));
  }

  @Override
  public void close() {
    kept.forEach(Partitioned::release);
  }
}
