package hankelite.internal.io.files;

import hankelite.internal.io.cells.Numbers;
import hankelite.internal.schema.Labels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** Folders named {@code column=value}, as Hive, Spark and Arrow write them. */
public final class PartitionFolders {
  private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** Digits after a decimal point already sort by their value. */
  private static final Pattern WHOLE = Pattern.compile("(?<!\\d|\\d\\.)\\d+");

  /** Fewer paths than this were probably typed, in the order that is meant. */
  private static final int EXPANDED = 3;

  private static final int LONGEST_WHOLE_NUMBER = 20;

  private PartitionFolders() {}

  static boolean isPartition(String name) {
    return name.indexOf('=') > 0;
  }

  /** Returns the columns and values of the folders above a file, outermost first. */
  public static Map<String, String> values(Path file) {
    var values = new LinkedHashMap<String, String>();
    for (String name : StringUtils.split(file.getParent().toUri().getPath(), '/')) {
      if (isPartition(name)) {
        values.put(unescape(StringUtils.substringBefore(name, "=")), value(name));
      }
    }
    return values;
  }

  private static String value(String name) {
    String value = StringUtils.substringAfter(name, "=");
    return value.equals(NO_VALUE) ? "" : Labels.trimmed(unescape(value));
  }

  /** Unlike in a URL, a plus sign or a stray percent sign stands for itself. */
  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            escapes -> {
              byte[] bytes = HexFormat.of().parseHex(escapes.group().replace("%", ""));
              return Matcher.quoteReplacement(new String(bytes, StandardCharsets.UTF_8));
            });
  }

  /** Returns text that sorts as paths do, except that numbers and partitions go by value. */
  public static String sortKey(Path path, boolean folder) {
    String[] names = StringUtils.split(path.toUri().getPath(), '/');
    for (int i = 0; i < names.length; i++) {
      String key =
          isPartition(names[i]) && (folder || i < names.length - 1)
              ? StringUtils.substringBefore(names[i], "=") + '=' + valueKey(value(names[i]))
              : padded(names[i]);
      names[i] = key + '\0' + names[i];
    }
    return String.join("/", names);
  }

  /** Numbers come first, then text, then the folder of rows that have no value. */
  private static String valueKey(String value) {
    double number = Numbers.plain(value);
    if (Double.isNaN(number)) {
      return value.isEmpty() ? "2" : "1" + padded(value);
    }
    // These bits sort as the number does. Its digits part whole numbers that share one double.
    long bits = Double.doubleToLongBits(number);
    return "0" + HexFormat.of().toHexDigits(bits ^ (bits >> 63 | Long.MIN_VALUE)) + padded(value);
  }

  /**
   * Undoes a shell's order, which puts p10 before p2: paths that follow each other by name, and
   * differ only in their numbers, are sorted by those. All others stay as they were given.
   */
  public static List<String> byNumber(List<String> paths) {
    var sorted = new ArrayList<>(paths);
    int start = 0;
    for (int end = 1; end <= paths.size(); end++) {
      if (end == paths.size() || !shape(paths.get(start)).equals(shape(paths.get(end)))) {
        List<String> alike = sorted.subList(start, end);
        if (alike.size() >= EXPANDED
            && (isSorted(alike, path -> path) || isSorted(alike, PartitionFolders::collated))) {
          alike.sort(Comparator.comparing(PartitionFolders::padded));
        }
        start = end;
      }
    }
    return sorted;
  }

  private static String shape(String path) {
    return DIGITS.matcher(path).replaceAll("0");
  }

  /** In most locales a shell passes over punctuation, and so puts p10.csv before p1.csv. */
  private static String collated(String path) {
    return path.replaceAll("\\p{Punct}", "");
  }

  private static boolean isSorted(List<String> paths, UnaryOperator<String> key) {
    return paths.equals(paths.stream().sorted(Comparator.comparing(key)).toList());
  }

  private static String padded(String value) {
    return WHOLE
        .matcher(value)
        .replaceAll(digits -> StringUtils.leftPad(digits.group(), LONGEST_WHOLE_NUMBER, '0'));
  }
}
