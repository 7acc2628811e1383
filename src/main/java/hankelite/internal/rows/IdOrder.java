package hankelite.internal.rows;

import hankelite.internal.schema.Ids;
import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The order in which ids are written: whole numbers by value, and then all others as text. */
public enum IdOrder implements Comparator<String> {
  WHOLE,
  /** That of the first of several columns, and then of the next. */
  BY_PARTS;

  /** Matches the ids that are whole numbers and fit a long. */
  public static final Pattern NUMBER = Pattern.compile("\\A-?[0-9]{1,18}\\z");

  /** Returns the order of the ids in the column or columns of a name. */
  public static IdOrder of(@Nullable String name) {
    return name != null && name.contains(",") ? BY_PARTS : WHOLE;
  }

  @Override
  public int compare(String a, String b) {
    if (this == BY_PARTS) {
      return Arrays.compare(
          Ids.split(a).toArray(String[]::new), Ids.split(b).toArray(String[]::new), WHOLE);
    }
    int order = Long.compare(rank(a), rank(b));
    return order != 0 ? order : a.compareTo(b);
  }

  private static long rank(String id) {
    return NUMBER.matcher(id).matches() ? Long.parseLong(id) : Long.MAX_VALUE;
  }
}
