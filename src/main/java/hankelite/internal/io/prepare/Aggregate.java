package hankelite.internal.io.prepare;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Names;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the numbers of one interval combine. */
public enum Aggregate {
  MEAN("averaged with others"),
  SUM("added to others"),
  MIN("compared with others"),
  MAX("compared with others"),
  LAST("replaced by a later one"),
  COUNT("counted with others");

  /** What becomes of a value that shares its interval, in the summary's words. */
  public final String merging;

  Aggregate(String merging) {
    this.merging = merging;
  }

  /** Says whether an empty interval is 0, and so never a hole. */
  public boolean startsAtZero() {
    return this == SUM || this == COUNT;
  }

  /**
   * What {@code --aggregate} says.
   *
   * @param byColumn for names and patterns, in order: the first that matches holds
   */
  public record Choice(Aggregate usual, Map<String, Aggregate> byColumn) {
    /** An entry ends at a comma after its aggregate, so a column's name may hold commas. */
    private static final Pattern ENTRY =
        Pattern.compile(
            "(?is)\\G\\s*(?:(mean|sum|min|max|last|count)|(.+?)=\\s*([a-z]+))\\s*(?:,|$)");

    public static Choice parse(List<String> flags) {
      Aggregate usual = null;
      var byColumn = new LinkedHashMap<String, Aggregate>();
      for (String flag : flags) {
        Matcher entry = ENTRY.matcher(flag);
        int end = 0;
        for (; entry.find(); end = entry.end()) {
          Aggregate how = named(entry.group(entry.group(1) == null ? 3 : 1));
          Aggregate earlier =
              entry.group(1) == null ? byColumn.put(entry.group(2).strip(), how) : usual;
          if (earlier != null && earlier != how) {
            throw HankeliteException.usage(
                "--aggregate %s gives the same columns two ways to combine. Keep one.", flag);
          }
          usual = entry.group(1) == null ? usual : how;
        }
        if (end < flag.length() || flag.isBlank()) {
          throw unknown(flag.substring(end));
        }
      }
      return new Choice(usual == null ? MEAN : usual, byColumn);
    }
  }

  private static Aggregate named(String name) {
    return Arrays.stream(values())
        .filter(how -> how.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> unknown(name));
  }

  private static HankeliteException unknown(String text) {
    return HankeliteException.usage(
        "--aggregate takes mean, sum, min, max, last or count, or some for columns as in"
            + " sold=sum,price=mean, not %s.",
        Names.quote(text));
  }
}
