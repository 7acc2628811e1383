package hankelite.internal.io.cells;

import hankelite.HankeliteException;
import hankelite.internal.schema.Formulas;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds columns by name. */
public final class Names {
  private static final int SUGGESTIONS = 8;
  private static final int SHOWN_CHARACTERS = 60;

  private Names() {}

  /** Returns what two spellings of a name have in common. */
  public static String key(String name) {
    String plain = Normalizer.normalize(Formulas.unguarded(name), Normalizer.Form.NFKC);
    return StringUtils.normalizeSpace(plain).toLowerCase(Locale.ROOT);
  }

  /** Says whether a name, in any spelling, fits a pattern such as {@code temp*}. */
  public static boolean matches(String name, String pattern) {
    return FilenameUtils.wildcardMatch(key(name), key(pattern));
  }

  /** Returns the place of the exact name, or else of another spelling of it, or else -1. */
  public static int find(List<String> columns, String name) {
    int exact = columns.indexOf(name);
    return exact >= 0 ? exact : columns.stream().map(Names::key).toList().indexOf(key(name));
  }

  /**
   * Returns the names of the columns that a name such as {@code store,item} stands for. So does
   * {@code activity+lifecycle}. A column whose own name holds the mark wins.
   */
  public static List<String> parts(List<String> columns, String name) {
    String mark = isSum(name) ? "+" : ",";
    if (!name.contains(mark)) {
      return List.of(name);
    }
    List<String> words = List.of(name.split(Pattern.quote(mark), -1));
    List<String> parts = longestNames(words, mark, words.size(), part -> find(columns, part) >= 0);
    return parts.stream().anyMatch(part -> find(columns, part) >= 0) ? parts : List.of(name);
  }

  /**
   * Joins words into the longest known names of at most so many words. Any other word stays alone.
   */
  public static List<String> longestNames(
      List<String> words, String mark, int mostWords, Predicate<String> known) {
    var names = new ArrayList<String>();
    for (int from = 0, to; from < words.size(); from = to) {
      to = Math.min(words.size(), from + mostWords);
      while (to > from + 1 && !known.test(String.join(mark, words.subList(from, to)))) {
        to--;
      }
      names.add(String.join(mark, words.subList(from, to)));
    }
    return names;
  }

  /** Returns the one label of a sum's several, which is blank if all of them are. */
  public static String sum(List<String> labels) {
    return labels.stream().allMatch(String::isEmpty) ? "" : String.join("+", labels);
  }

  /** Says whether a name's columns, if it has several, make one label with plus signs between. */
  public static boolean isSum(String name) {
    return name.indexOf('+') >= 0 && name.indexOf(',') < 0;
  }

  /** Returns the single columns of several such names. */
  public static List<String> parts(List<String> columns, List<String> names) {
    return names.stream().flatMap(name -> parts(columns, name).stream()).toList();
  }

  /** Returns the place of a column that must be there, once. */
  public static int require(List<String> columns, String name, String file) {
    int place = find(columns, name);
    if (place < 0) {
      throw unknown(columns, name, file);
    }
    if (!columns.get(place).equals(name)
        && find(columns.subList(place + 1, columns.size()), name) >= 0) {
      throw HankeliteException.badData(
          "%s has several columns named like %s. Spell the name as its header does.",
          file, quote(name));
    }
    return place;
  }

  /** Returns the places of columns that must all be there. */
  public static int[] bind(List<String> columns, List<String> names, String file) {
    return names.stream().mapToInt(name -> require(columns, name, file)).toArray();
  }

  public static HankeliteException unknown(List<String> columns, String name, String file) {
    var distance = LevenshteinDistance.getDefaultInstance();
    String nearest =
        columns.stream()
            .map(Names::quote)
            .sorted(Comparator.comparing(column -> distance.apply(key(column), key(quote(name)))))
            .limit(SUGGESTIONS)
            .collect(Collectors.joining(", "));
    String remedy =
        StringUtils.isNumeric(name)
            ? " If the file has no header, pass --no-header."
            : columns.size() == 1 ? " If that is several columns, pass --delimiter." : "";
    return HankeliteException.badData(
        "%s has no column %s. The nearest names are %s.%s", file, quote(name), nearest, remedy);
  }

  /** Returns the refusal of a column whose type cannot be read. */
  public static HankeliteException unreadable(String file, String column, String problem) {
    return HankeliteException.badData("%s, column %s %s", file, quote(column), problem);
  }

  /** Lists up to so many names, and counts the rest. */
  public static String firstOf(Collection<String> names, int shown) {
    return String.join(", ", names.stream().limit(shown).toList())
        + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
  }

  /** Returns a user's text as a message shows it: short, and with nothing a terminal would obey. */
  public static String quote(String text) {
    return "'" + StringUtils.abbreviate(text, SHOWN_CHARACTERS).replaceAll("\\p{Cc}", " ") + "'";
  }
}
