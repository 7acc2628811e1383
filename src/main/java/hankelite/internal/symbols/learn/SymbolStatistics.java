package hankelite.internal.symbols.learn;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.search.Fit;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.store.Blobs;
import hankelite.internal.store.JsonValue;
import hankelite.internal.store.Statistics;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Endings;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.StringCountsFormat;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.regression.CaseSurvey;
import hankelite.model.FittedModel;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The statistics of symbols: every distinct sequence, with its count. Hankel cells would add up
 * only under one basis, whereas the basis, the cells and EM all follow from these.
 */
public record SymbolStatistics(StringCounts strings, SymbolColumns columns) implements Statistics {
  private static final String SOURCE = "the statistics";

  /** Keeps the strings within what one array, and so one part of a file, can hold. */
  private static final long MAX_BYTES = 4L << 30;

  /** Counts some cases, which {@code source} names in messages. */
  public static SymbolStatistics of(
      Partitioned<Sequences> cases, String source, SymbolColumns given) {
    List<String> ends = given.options().ends();
    SymbolColumns columns =
        ends.isEmpty()
            ? given
            : given.endedBy(
                OpenCases.named(
                    ends,
                    cases.fold("reading", new CaseSurvey.Pass(source, given.options(), 0)),
                    source,
                    /* lenient= */ true,
                    cases.engine().progress()));
    Partitioned<StringCounts> blocks = Endings.closedBy(columns.options().ends()).counts(cases);
    var total = new StringCounts.Builder();
    blocks.stream("counting", block -> add(total, block, source));
    StringCounts strings = total.build();
    if (strings.sequences() == 0) {
      throw HankeliteException.badData(
          "There is no sequence in %s, or none that ends in the interval. Check the input, --from"
              + " and --until.",
          source);
    }
    return new SymbolStatistics(strings, columns);
  }

  private static void add(StringCounts.Builder total, StringCounts block, String source) {
    total.addAll(block);
    Alphabet.checkSize(total.symbols(), source);
    // Building the sorted counts takes as much memory again.
    long limit = Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 4);
    if (total.bytes() > limit) {
      throw HankeliteException.badData(
          "The distinct sequences of %s are past the limit of %d MiB (a quarter of the heap, and at"
              + " most %d). Raise the heap, or use fit symbols on the raw data, which has no such"
              + " limit.",
          source, limit >> 20, MAX_BYTES >> 20);
    }
  }

  @Override
  public String kind() {
    return FittedAutomaton.KIND;
  }

  @Override
  public Map<String, String> settings() {
    var settings = new LinkedHashMap<String, String>();
    settings.put("id", Objects.requireNonNullElse(columns.id(), "none"));
    settings.put("symbol", Objects.requireNonNullElse(columns.symbol(), "none"));
    settings.put("time", Objects.requireNonNullElse(columns.time(), "none"));
    if (!columns.options().ends().isEmpty()) {
      settings.put("end", String.join(",", columns.options().ends()));
    }
    return settings;
  }

  @Override
  public Map<String, Object> write(Blobs blobs) {
    var json = new LinkedHashMap<String, Object>();
    json.put("input", columns);
    json.put("strings", blobs.add(StringCountsFormat.write(strings)));
    return json;
  }

  public static SymbolStatistics read(JsonValue json, Blobs blobs) {
    StringCounts strings;
    try {
      strings = StringCountsFormat.read(blobs.bytes(json.get("strings")));
    } catch (IOException e) {
      strings = StringCounts.EMPTY;
    }
    json.get("strings").require(strings.sequences() > 0, "a list of counted sequences");
    return new SymbolStatistics(strings, json.get("input").as(SymbolColumns.class));
  }

  @Override
  public Map<String, Long> counts() {
    var counts = new LinkedHashMap<String, Long>();
    counts.put("sequences", Math.round(strings.sequences()));
    counts.put("distinct sequences", (long) strings.strings().size());
    counts.put("symbols", Math.round(strings.steps() - strings.sequences()));
    counts.put("distinct symbols", (long) strings.events().size());
    if (strings.open() > 0) {
      counts.put(Endings.OPEN_COUNT, Math.round(strings.open()));
    }
    return counts;
  }

  @Override
  public Statistics merge(Statistics other) {
    var total = new StringCounts.Builder();
    add(total, strings, SOURCE);
    add(total, ((SymbolStatistics) other).strings, SOURCE);
    return new SymbolStatistics(total.build(), columns);
  }

  @Override
  public Statistics weighted(double weight) {
    return new SymbolStatistics(strings.scaled(weight), columns);
  }

  @Override
  public String plan(Fit fit) {
    try (var learner = new SymbolLearner(blocks(fit), SOURCE, fit.options)) {
      return learner.plan();
    }
  }

  @Override
  public FittedModel fit(Fit fit, ReadOptions reading) {
    return SymbolLearner.fit(blocks(fit), SOURCE, columns, fit.options);
  }

  /** Cuts the strings into blocks that are small enough to be sent with a task. */
  private Partitioned<StringCounts> blocks(Fit fit) {
    int count = (int) (1 + (strings.strings().steps() >> 18));
    return fit.engine.distribute(List.copyOf(new TreeMap<>(strings.deal(count)).values()));
  }
}
