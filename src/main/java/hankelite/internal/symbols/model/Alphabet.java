package hankelite.internal.symbols.model;

import com.google.common.collect.Sets;
import hankelite.HankeliteException;
import hankelite.internal.schema.Formulas;
import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The d symbols of a model, numbered from 0. The number d stands for the end of a string, or its
 * start when looking back, and d + 1 for any other symbol.
 */
public final class Alphabet implements Serializable {
  private static final long serialVersionUID = 1;

  /** What to tell someone who has passed the limit, after naming the place. */
  public static final String TOO_MANY =
      "there are more distinct symbols than the limit of "
          + Limits.MAX_SYMBOLS
          + ". Symbols should be kinds of event, not ids or free text: choose another column with"
          + " --symbol, or group rare symbols into one.";

  private static final int NAMED = 5;

  private final List<String> names;
  private final Map<String, Integer> codes = new HashMap<>();

  public Alphabet(List<String> names) {
    this.names = List.copyOf(names);
    names.forEach(name -> codes.put(name, codes.size()));
  }

  /** Refuses too many distinct symbols, found in what {@code source} names. */
  public static void checkSize(int size, String source) {
    if (size > Limits.MAX_SYMBOLS) {
      throw HankeliteException.badData("%s: %s", source, TOO_MANY);
    }
  }

  /** Returns the names in some lists as they were typed. A known name may itself hold a comma. */
  public static List<String> split(List<String> lists, Predicate<String> known) {
    return lists.stream()
        .flatMap(
            list ->
                known.test(list)
                    ? Stream.of(list)
                    : Arrays.stream(list.split(","))
                        .map(name -> known.test(name) ? name : name.strip()))
        .toList();
  }

  /** Returns the few names that share the most pairs of letters with another, the nearest first. */
  public static List<String> nearest(Collection<String> names, String other) {
    Set<String> wanted = letterPairs(other);
    Function<String, Double> distance =
        name -> {
          Set<String> own = letterPairs(name);
          return -(double) Sets.intersection(own, wanted).size() / Sets.union(own, wanted).size();
        };
    return names.stream().sorted(Comparator.comparing(distance)).limit(NAMED).toList();
  }

  private static Set<String> letterPairs(String name) {
    String text = " " + name.toLowerCase(Locale.ROOT) + " ";
    return IntStream.range(1, text.length())
        .mapToObj(i -> text.substring(i - 1, i + 1))
        .collect(Collectors.toSet());
  }

  public List<String> names() {
    return names;
  }

  public int size() {
    return names.size();
  }

  public int[] encode(List<String> string) {
    return string.stream().mapToInt(this::code).toArray();
  }

  public int code(String name) {
    return codes.getOrDefault(Formulas.asKnown(name, codes::containsKey), size() + 1);
  }
}
