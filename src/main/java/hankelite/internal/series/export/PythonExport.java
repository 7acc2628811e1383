package hankelite.internal.series.export;

import static java.util.Objects.requireNonNull;

import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.model.SeriesModelJson;
import hankelite.internal.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The module of {@code export --format python}. */
public final class PythonExport {
  private static final String PLACE = "MODEL_JSON";

  private PythonExport() {}

  /**
   * Returns {@code simulator.py} with the model's own file in it, less what a run does not need.
   */
  public static String module(FittedSeries model) {
    Map<String, Object> json = SeriesModelJson.write(model);
    json.keySet()
        .removeAll(
            Set.of(
                "report", "reading", "linear", "below", "above", "seen", "shortStarts", "ranges"));
    json.put("zone", zone(model.columns().clock().zone()));
    try (InputStream in = requireNonNull(PythonExport.class.getResourceAsStream("simulator.py"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .replace(PLACE, escaped(Json.text(json)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Python knows no zone such as UTC+1, so one whose offset never changes is given in seconds. */
  private static Object zone(@Nullable ZoneId zone) {
    ZoneId normal = zone == null ? ZoneOffset.UTC : zone.normalized();
    return normal instanceof ZoneOffset fixed ? fixed.getTotalSeconds() : normal.getId();
  }

  /** Names are the only text in JSON that can hold these, and none may end Python's string. */
  private static String escaped(String json) {
    return json.chars()
        .mapToObj(
            c ->
                c == '\'' || c > '~'
                    ? String.format(Locale.ROOT, "\\u%04x", c)
                    : Character.toString(c))
        .collect(Collectors.joining());
  }
}
