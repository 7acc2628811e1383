package hankelite.internal.rows;

import hankelite.internal.schema.Ids;
import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The orders that ids are put in. */
public enum IdOrder implements Comparator<String> {
  /** Shorter ids first, and then as text, so that counted ids such as m9 and m10 need no sort. */
  COUNTED,

  /** Whole numbers by value, and then all others as text. */
  WHOLE,

  /** That of the first of several columns, and then of the next. */
  BY_PARTS;

  /** Matches the ids that are whole numbers and fit a long. */
  public static final Pattern NUMBER = Pattern.compile("\\A-?[0-9]{1,18}\\z");

  /** Returns the order in which an output lists the ids in the column or columns of a name. */
  public static IdOrder of(@Nullable String name) {
    return name != null && name.contains(",") ? BY_PARTS : WHOLE;
  }

  @Override
  public int compare(String a, String b) {
    if (a.equals(b)) {
      return 0;
    }
    int order =
        switch (this) {
          case COUNTED -> Integer.compare(a.length(), b.length());
          case WHOLE -> Long.compare(rank(a), rank(b));
          case BY_PARTS -> Arrays.compare(parts(a), parts(b), WHOLE);
        };
    return order != 0 ? order : a.compareTo(b);
  }

  private static String[] parts(String id) {
    return Ids.split(id).toArray(String[]::new);
  }

  private static long rank(String id) {
    boolean number = !id.isEmpty() && id.charAt(0) <= '9' && NUMBER.matcher(id).matches();
    return number ? Long.parseLong(id) : Long.MAX_VALUE;
  }
}
