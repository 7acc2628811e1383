package hankelite.internal.forecast.history;

import hankelite.internal.report.Html;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A count of things, with the names of the first few. */
public final class Named implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 10;

  private final List<String> names = new ArrayList<>();
  private long count;

  /** Returns what a message calls an id. */
  public static String id(String id) {
    return id.isEmpty() ? "the series" : quote(id);
  }

  public static String quote(String text) {
    return "'" + Html.clip(text, 60) + "'";
  }

  public void add(String name) {
    if (count++ < SHOWN) {
      names.add(name);
    }
  }

  /** Adds the things that follow these, and returns this. */
  public Named merge(Named later) {
    count += later.count;
    later.names.stream().limit(SHOWN - names.size()).forEach(names::add);
    return this;
  }

  public long count() {
    return count;
  }

  public String list() {
    return String.join(", ", names) + (count > SHOWN ? " and " + (count - SHOWN) + " more" : "");
  }

  /**
   * Returns a sentence, unless there are no things. Its places take the count of ids and the list.
   */
  public Stream<String> warning(String format) {
    return count == 0
        ? Stream.empty()
        : Stream.of(format.formatted(Counted.of(count, "id"), list()));
  }
}
