package hankelite.internal.report;

import hankelite.internal.quality.Evaluation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of markup. Text gets into one only by being escaped and cut to a bounded length. */
public final class Html {
  public static final Html EMPTY = new Html("");

  private static final int MAX_TEXT = 600;
  private static final int MAX_CELL = 120;

  /** A number, a time or a duration, which must not break across lines. */
  private static final Pattern FIGURE =
      Pattern.compile("[-+]?\\d[-+.,:%\\deETZ]{0,34}( [a-z]{1,7})?");

  /** Only a word this long may be broken to make a table fit. */
  private static final Pattern LONG_WORD = Pattern.compile("\\S{21}");

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /** Fills a template of ours. Any value but a number or more markup is text. */
  public static Html of(String template, Object... values) {
    Object[] safe =
        Arrays.stream(values)
            .map(v -> v instanceof Html || v instanceof Number ? v : escape(clip(v, MAX_TEXT)))
            .toArray();
    return new Html(String.format(Locale.ROOT, template, safe));
  }

  /** Returns text of any length, which its maker must bound. */
  public static Html whole(String text) {
    return new Html(escape(text));
  }

  /** Returns a style sheet or script from the class path, as it is. */
  static Html resource(String name) {
    try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name), name)) {
      return new Html(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Html join(Stream<Html> pieces) {
    return new Html(pieces.map(Html::toString).collect(Collectors.joining("\n")));
  }

  public static Html section(String id, String title, Html... content) {
    return of("<section id=\"%s\"><h2>%s</h2>%s</section>", id, title, join(Stream.of(content)));
  }

  public static Html note(String text) {
    return of("<p class=\"note\">%s</p>", text);
  }

  /** Returns a section that would have content if the report had data. */
  public static Html awaitingInput(String id, String title) {
    return section(id, title, note("Pass --input to see these for some data."));
  }

  /** Sets two pieces side by side where there is room. */
  public static Html pair(Html left, Html right) {
    return of("<div class=\"pair\">%s%s</div>", left, right);
  }

  public static Html folded(String summary, Html content) {
    return of("<details><summary>%s</summary>%s</details>", summary, content);
  }

  /** Returns a bar for each score, of which the first is the model's own. */
  public static Html bars(Map<String, Double> scores) {
    double worst = scores.values().stream().filter(Double::isFinite).reduce(0.0, Math::max);
    var bars = new ArrayList<Html>();
    scores.forEach(
        (name, score) ->
            bars.add(
                of(
                    "<span>%s</span><div class=\"bar %s\""
                        + " style=\"width:%.1f%%\"></div><span>%s</span>",
                    name,
                    bars.isEmpty() ? "own" : "",
                    !Double.isFinite(score) ? 100 : worst > 0 ? 100 * score / worst : 0,
                    Evaluation.show(score))));
    return of("<div class=\"scores\">%s</div>", join(bars.stream()));
  }

  /** Returns a table of at most {@code limit} rows, which says so if there are more. */
  public static Html table(List<String> headings, List<? extends List<?>> rows, int limit) {
    return of(
        "<div class=\"table\"><table>%s%s</table></div>%s",
        headings.isEmpty() ? EMPTY : row("th", headings),
        join(rows.stream().limit(limit).map(cells -> row("td", cells))),
        omitted(rows.size(), limit));
  }

  private static Html row(String tag, List<?> cells) {
    return of("<tr>%s</tr>", join(cells.stream().map(cell -> cell(tag, cell))));
  }

  private static Html cell(String tag, Object content) {
    Object shown = content instanceof Html ? content : clip(content, MAX_CELL);
    String text =
        content instanceof Html
            ? shown.toString().replaceAll("<[^>]*>", " ").strip()
            : shown.toString();
    String kind =
        FIGURE.matcher(text).matches()
            ? " class=\"figure\""
            : LONG_WORD.matcher(text).find() ? " class=\"long\"" : "";
    return of("<%1$s%2$s>%3$s</%1$s>", tag, new Html(kind), shown);
  }

  /** Says how many of some items were left out, if any were. */
  public static Html omitted(int count, int limit) {
    return count > limit ? note("The first " + limit + " of " + count + " are shown.") : EMPTY;
  }

  /** Returns a value's text, cut between code points, with a mark where it was cut. */
  public static String clip(Object value, int length) {
    String text = value.toString();
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]", " ");
  }

  int bytes() {
    return markup.getBytes(StandardCharsets.UTF_8).length;
  }

  @Override
  public String toString() {
    return markup;
  }
}
