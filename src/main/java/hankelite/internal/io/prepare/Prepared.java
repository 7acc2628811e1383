package hankelite.internal.io.prepare;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was written.
 *
 * @param first the start of the earliest interval
 * @param last the start of the latest
 */
public record Prepared(
    long inputRows,
    long strayRows,
    long rows,
    long ids,
    String first,
    String last,
    List<Changes> columns) {

  /**
   * What was done to one column. Its counts add up: values − spikes − merged + filled + empty is
   * the number of rows.
   *
   * @param values the input's cells that hold a value
   * @param blank those that mark a missing one
   * @param text those of text among numbers, which were left out
   * @param merged the values that shared their interval with an earlier one
   * @param repeats those of them that also shared its time
   * @param filled the intervals that hold an earlier interval's value, or the 0 of an empty sum or
   *     count
   * @param empty the intervals that stay blank
   */
  public record Changes(
      String name,
      boolean numeric,
      Aggregate aggregate,
      long values,
      long blank,
      long text,
      long spikes,
      long merged,
      long repeats,
      long filled,
      long empty) {

    /** Returns the counts under their names. */
    public Map<String, Long> counts() {
      var counts = new LinkedHashMap<String, Long>();
      counts.put("values", values);
      counts.put("blank", blank);
      counts.put("text", text);
      counts.put("spikes", spikes);
      counts.put("merged", merged);
      counts.put("repeats", repeats);
      counts.put("filled", filled);
      counts.put("empty", empty);
      return counts;
    }
  }
}
