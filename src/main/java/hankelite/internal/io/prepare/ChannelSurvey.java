package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.prepare.CellCounts.Counts;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the channels, and whether each holds numbers or text. */
final class ChannelSurvey {
  /** Naming a cell's line reads its file, so only this many channels get a warning of their own. */
  private static final int WARNINGS = 5;

  private ChannelSurvey() {}

  /** Returns the channels in order of name. */
  static List<ValueColumn> of(
      Partitioned<RowBlock> rows, ReadingInput input, Table table, PrepareOptions recipe) {
    var all = new TreeMap<>(rows.fold("measuring", new CellCounts(input)));
    checkLimit(all.size(), recipe);
    List<String> names = List.copyOf(all.keySet());
    var categories = new HashSet<String>();
    recipe
        .categories()
        .forEach(pattern -> categories.addAll(matches(names, pattern, "--categories")));
    var aggregates = new HashMap<String, Aggregate>();
    recipe
        .aggregates()
        .byColumn()
        .forEach(
            (pattern, how) ->
                matches(names, pattern, "--aggregate")
                    .forEach(name -> aggregates.putIfAbsent(name, how)));
    // A broken sensor is mostly text too, but in a few same words.
    Set<String> varied = new DistinctValues(input, mostlyText(all)).mostlyNumbers(rows);
    var channels = new ArrayList<ValueColumn>();
    Progress progress = table.engine().progress();
    int mixed = 0;
    for (String name : names) {
      Counts one = requireNonNull(all.get(name));
      boolean text =
          categories.contains(name) || (one.words() > one.numbers() && !varied.contains(name));
      Aggregate how = aggregate(name, text, aggregates.get(name), recipe.aggregates().usual());
      if (text || how == Aggregate.COUNT) {
        channels.add(
            new ValueColumn(
                name, how == Aggregate.COUNT, how, one.filled(), one.cells() - one.filled(), 0));
      } else {
        long blank = one.cells() - one.numbers() - one.words();
        channels.add(new ValueColumn(name, true, how, one.numbers(), blank, one.words()));
      }
      if (one.words() > 0
          && one.numbers() > 0
          && !categories.contains(name)
          && how != Aggregate.COUNT
          && ++mixed <= WARNINGS) {
        progress.warn(mixture(name, one, !text, table));
      }
    }
    if (mixed > WARNINGS) {
      progress.warn(
          "Numbers and text are also mixed in "
              + Counted.of(mixed - WARNINGS, "more column")
              + ". The summary shows how each was read.");
    }
    return channels;
  }

  /** Text takes its last value, unless it is counted. */
  private static Aggregate aggregate(
      String name, boolean text, @Nullable Aggregate own, Aggregate usual) {
    Aggregate how = own == null ? usual : own;
    if (!text || how == Aggregate.COUNT || how == Aggregate.LAST) {
      return how;
    }
    if (own != null) {
      throw HankeliteException.badData(
          "%s holds text or levels, which have no %s. Give it last or count in --aggregate, or if"
              + " the text marks missing numbers, name it with --missing.",
          Names.quote(name), own.name().toLowerCase(Locale.ROOT));
    }
    return Aggregate.LAST;
  }

  private static void checkLimit(int channels, PrepareOptions recipe) {
    if (recipe.tag() != null && channels > Limits.MAX_TAGS) {
      throw HankeliteException.badData(
          "The column %s has %s%s, and the limit is %s. Check that --tag names the right column, or"
              + " export fewer tags at a time. If they are meters of one kind, pass it as --id in"
              + " place of --tag and --value.",
          Names.quote(recipe.tag()),
          channels > CellCounts.MOST_CHANNELS ? "over " : "",
          Counted.of(Math.min(channels, CellCounts.MOST_CHANNELS), "tag"),
          Counted.of(Limits.MAX_TAGS, "tag"));
    }
  }

  /** Returns the channels that a name or a pattern of a flag stands for. */
  private static List<String> matches(List<String> names, String pattern, String flag) {
    List<String> matches =
        names.contains(pattern)
            ? List.of(pattern)
            : names.stream().filter(name -> Names.matches(name, pattern)).toList();
    if (matches.isEmpty()) {
      throw Names.unknown(names, pattern, "For " + flag + ", the output");
    }
    return matches;
  }

  /** Returns the channels that have numbers, but more words. */
  private static Set<String> mostlyText(Map<String, Counts> all) {
    return all.entrySet().stream()
        .filter(
            one ->
                one.getValue().numbers() > 0 && one.getValue().words() > one.getValue().numbers())
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private static String mixture(String name, Counts one, boolean numeric, Table table) {
    Reading first = requireNonNull(one.firstWord());
    return "%s has %s and %s of text, first %s in %s. %s If such text marks a missing value, name it with --missing. If the column holds levels, name it in --categories."
        .formatted(
            Names.quote(name),
            Counted.of(one.numbers(), "number"),
            Counted.of(one.words(), "cell"),
            Names.quote(String.valueOf(first.text())),
            table.describe(first.position()),
            numeric ? "The text is left out." : "All are kept as text, and none is averaged.");
  }
}
