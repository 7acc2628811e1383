package hankelite.internal.io.xes;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.Limits;
import hankelite.internal.schema.ReadOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * The columns that the first events of an XES log have. An event's attribute goes by its key, and a
 * trace's by {@code case:} and its key, as in the CSV that process-mining tools export. The other
 * columns are made of those: classifiers, and traces' attributes under their bare keys.
 */
public final class XesHead implements Head {
  public static final String OF_TRACE = "case:";
  public static final String NAME = "concept:name";
  public static final String LIFECYCLE = "lifecycle:transition";
  public static final String NAME_AND_LIFECYCLE = NAME + "+" + LIFECYCLE;

  /** The column that numbers the traces of each file, from 1. */
  public static final String TRACE_NUMBER = OF_TRACE + "#";

  /** A classifier's keys lie between spaces, or in quotes if they hold one. */
  private static final Pattern KEY = Pattern.compile("(['\"])(.+?)\\1(?=\\s|$)|\\S+");

  private static final int MOST_WORDS_OF_A_KEY = 16;
  private static final int MAX_SAMPLED_VALUES = 100_000;

  private final ReadOptions options;
  private final Map<String, List<String>> samples = new LinkedHashMap<>();
  private final Map<String, List<String>> derived = new LinkedHashMap<>();
  private final List<String> names;
  private long sampledValues;

  public XesHead(Source file, Configuration settings, ReadOptions options) {
    this.options = options;
    try (var log = new XesLog(file, settings, this::needsSample)) {
      if (!sample(log)) {
        throw HankeliteException.badData(
            "%s is XML with no traces or events of XES. Export the log again.", file.name());
      }
      derive(log.classifiers());
    }
    names = Stream.concat(samples.keySet().stream(), derived.keySet().stream()).toList();
  }

  private boolean needsSample(String column) {
    if (samples.size() < Limits.MAX_COLUMNS) {
      samples.putIfAbsent(column, new ArrayList<>());
    }
    // A trace is held whole, and may be long.
    return samples.containsKey(column) && sampledValues++ < MAX_SAMPLED_VALUES;
  }

  /** Reads the first traces, and says whether there are any. */
  private boolean sample(XesLog log) {
    int read = 0;
    for (XesLog.Trace trace; read < LINES && (trace = log.next()) != null; ) {
      Stream.concat(Stream.of(trace.own()), trace.events().stream().limit(LINES))
          .forEach(row -> row.values().forEach((key, value) -> sampleOf(key).add(value)));
      read += Math.max(1, trace.events().size());
    }
    return read > 0;
  }

  private List<String> sampleOf(String column) {
    return samples.getOrDefault(column, List.of());
  }

  private void derive(Map<String, String> classifiers) {
    classifiers.forEach((name, keys) -> derive(name, keys(keys)));
    derive(NAME_AND_LIFECYCLE, List.of(NAME, LIFECYCLE));
    for (String column : samples.keySet()) {
      // An event without a name must not pass for one that is named after its case.
      if (column.startsWith(OF_TRACE) && !column.equals(OF_TRACE + NAME)) {
        derive(column.substring(OF_TRACE.length()), List.of(column));
      }
    }
    for (String always : List.of(NAME, OF_TRACE + NAME, TRACE_NUMBER)) {
      if (!samples.containsKey(always)) {
        derived.put(always, List.of(always));
      }
    }
  }

  /**
   * Returns a classifier's keys. Words that together name an attribute are one key, even unquoted.
   */
  private List<String> keys(String written) {
    List<String> words =
        KEY.matcher(written)
            .results()
            .map(key -> key.group(2) == null ? key.group() : key.group(2))
            .toList();
    return Names.longestNames(words, " ", MOST_WORDS_OF_A_KEY, samples::containsKey);
  }

  private void derive(String name, List<String> parts) {
    if (!name.isEmpty()
        && !samples.containsKey(name)
        && parts.stream().anyMatch(samples::containsKey)) {
      derived.putIfAbsent(name, parts);
    }
  }

  /** Returns the attributes whose values, joined by {@code +}, make up a column. */
  List<String> parts(String column) {
    return derived.getOrDefault(column, List.of(column));
  }

  CellSyntax spelling(String column) {
    List<String> parts = parts(column);
    return new CellSyntax(options, parts.size() == 1 ? sampleOf(parts.get(0)) : parts, false);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public boolean onlyByName(String name) {
    return derived.containsKey(name);
  }

  @Override
  public CellKind kind(int column) {
    return spelling(names.get(column)).kind();
  }

  @Override
  public Column column(int column) {
    return Column.asTyped(names.get(column), kind(column), sampleOf(names.get(column)));
  }
}
