package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import hankelite.HankeliteException;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Finds the channels, and whether each holds numbers or text. */
final class ChannelSurvey {
  /** Naming a cell's line reads its file, so only this many channels get a warning of their own. */
  private static final int WARNINGS = 5;

  /**
   * The cells of a channel. A word is text that is no placeholder for a number, as a dash is.
   *
   * @param firstWord its position and text
   */
  private record Counts(
      String name, long cells, long filled, long numbers, long words, @Nullable Row firstWord) {}

  private ChannelSurvey() {}

  /** Returns the channels in order of name. */
  static List<Channel> of(Dataset<Row> readings, Table table, Recipe recipe) {
    List<Counts> all = counts(readings, recipe);
    var categories = new HashSet<String>();
    recipe
        .categories()
        .forEach(pattern -> categories.addAll(matches(all, pattern, "--categories")));
    var aggregates = new HashMap<String, Aggregate>();
    recipe
        .aggregates()
        .byColumn()
        .forEach(
            (pattern, how) ->
                matches(all, pattern, "--aggregate")
                    .forEach(name -> aggregates.putIfAbsent(name, how)));
    Set<String> varied = withVariedNumbers(readings, all);
    var channels = new ArrayList<Channel>();
    var mixed = new ArrayList<Counts>();
    Progress progress = table.engine().progress();
    for (Counts one : all) {
      boolean text =
          categories.contains(one.name) || (one.words > one.numbers && !varied.contains(one.name));
      Aggregate how =
          aggregate(one.name, text, aggregates.get(one.name), recipe.aggregates().usual());
      if (text || how == Aggregate.COUNT) {
        channels.add(
            new Channel(
                one.name, how == Aggregate.COUNT, how, one.filled, one.cells - one.filled, 0));
      } else {
        long blank = one.cells - one.numbers - one.words;
        channels.add(new Channel(one.name, true, how, one.numbers, blank, one.words));
      }
      if (one.words > 0
          && one.numbers > 0
          && !categories.contains(one.name)
          && how != Aggregate.COUNT) {
        mixed.add(one);
        if (mixed.size() <= WARNINGS) {
          progress.warn(mixture(one, channels.get(channels.size() - 1).numeric(), table));
        }
      }
    }
    if (mixed.size() > WARNINGS) {
      progress.warn(
          "Numbers and text are also mixed in "
              + Counted.of(mixed.size() - WARNINGS, "more column")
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

  private static Column isNumber() {
    return not(isnan(col("number")));
  }

  private static Column isWord() {
    return isnan(col("number"))
        .and(not(lower(col("text")).isInCollection(CellSyntax.placeholders())));
  }

  private static List<Counts> counts(Dataset<Row> readings, Recipe recipe) {
    int limit = recipe.tag() == null ? Limits.MAX_COLUMNS : Limits.MAX_TAGS;
    List<Row> rows =
        readings
            .groupBy(col("channel"))
            .agg(
                count(lit(1)),
                count(col("text")),
                count(when(isNumber(), 1)),
                count(when(isWord(), 1)),
                min(when(isWord(), struct(col("position"), col("text")))))
            .takeAsList(limit + 1);
    if (rows.size() > limit) {
      throw HankeliteException.badData(
          "The column %s has %s, and the limit is %s. Check that --tag names the right column, or"
              + " export fewer tags at a time. If they are meters of one kind, pass it as --id in"
              + " place of --tag and --value.",
          Names.quote(String.valueOf(recipe.tag())),
          Counted.of(readings.select(col("channel")).distinct().count(), "tag"),
          Counted.of(limit, "tag"));
    }
    return rows.stream()
        .map(
            row ->
                new Counts(
                    row.getString(0),
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getStruct(5)))
        .sorted(Comparator.comparing(Counts::name))
        .toList();
  }

  /** Returns the channels that a name or a pattern of a flag stands for. */
  private static List<String> matches(List<Counts> all, String pattern, String flag) {
    List<String> names = all.stream().map(Counts::name).toList();
    List<String> matches =
        names.contains(pattern)
            ? List.of(pattern)
            : names.stream()
                .filter(name -> FilenameUtils.wildcardMatch(Names.key(name), Names.key(pattern)))
                .toList();
    if (matches.isEmpty() && !names.isEmpty()) {
      throw Names.unknown(names, pattern, "For " + flag + ", the output");
    }
    return matches;
  }

  /** Returns the channels that are mostly text, but as a broken sensor is: in a few same words. */
  private static Set<String> withVariedNumbers(Dataset<Row> readings, List<Counts> all) {
    List<String> doubtful =
        all.stream()
            .filter(one -> one.numbers > 0 && one.words > one.numbers)
            .map(Counts::name)
            .toList();
    if (doubtful.isEmpty()) {
      return Set.of();
    }
    return readings
        .where(col("channel").isInCollection(doubtful))
        .groupBy(col("channel"))
        .agg(
            countDistinct(when(isNumber(), col("number"))),
            countDistinct(when(isWord(), col("text"))))
        .collectAsList()
        .stream()
        .filter(row -> row.getLong(1) > row.getLong(2))
        .map(row -> row.getString(0))
        .collect(Collectors.toSet());
  }

  private static String mixture(Counts one, boolean numeric, Table table) {
    Row first = requireNonNull(one.firstWord);
    return "%s has %s and %s of text, first %s in %s. %s If such text marks a missing value, name it with --missing. If the column holds levels, name it in --categories."
        .formatted(
            Names.quote(one.name),
            Counted.of(one.numbers, "number"),
            Counted.of(one.words, "cell"),
            Names.quote(first.getString(1)),
            table.describe(first.getLong(0)),
            numeric ? "The text is left out." : "All are kept as text, and none is averaged.");
  }
}
