package hankelite.cli.job;

import hankelite.FitReport;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.schema.Counted;
import hankelite.internal.store.StatisticsFile;
import hankelite.model.FittedModel;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** What a model or a statistics file is, in a few lines. */
public final class Summary {
  private static final int VALUES_SHOWN = 10;
  private static final int BATCHES_SHOWN = 10;
  private static final int ENTRIES_SHOWN = 12;

  private Summary() {}

  public static void print(FittedModel model, PrintWriter out) {
    FitReport report = model.report();
    var settings = new LinkedHashMap<>(report.settings());
    settings.remove("states");
    out.println("A model of " + model.kind() + " with " + Counted.of(model.states(), "state"));
    line(out, "Settings", join(settings, (name, value) -> name + " " + value));
    line(out, "Data", counts(report.counts()));
    line(
        out,
        "Singular values",
        Arrays.stream(report.singularValues())
            .limit(VALUES_SHOWN)
            .mapToObj(value -> String.format(Locale.ROOT, "%.3g", value))
            .collect(Collectors.joining(" ")));
    line(
        out,
        "Held-out " + report.metric(),
        join(report.heldOut(), (name, score) -> name + " " + Evaluation.show(score)));
  }

  public static void print(StatisticsFile file, PrintWriter out) {
    List<String> batches = file.batches();
    out.println("Statistics of " + file.sums().kind());
    line(
        out,
        "Batches",
        batches.size() <= BATCHES_SHOWN
            ? String.join(", ", batches)
            : batches.size()
                + ", from "
                + batches.get(0)
                + " to "
                + batches.get(batches.size() - 1));
    var settings = new LinkedHashMap<>(file.sums().settings());
    settings.values().removeIf(Set.of("[]", "{}", "none")::contains);
    line(out, "Settings", join(settings, (name, value) -> name + " " + value));
    line(out, "Data", counts(file.sums().counts()));
  }

  /** Prints figures one to a line, with those of a nested map indented under its name. */
  public static void print(Map<?, ?> figures, String indent, PrintWriter out) {
    figures.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> inner) {
            out.println(indent + name);
            print(inner, indent + "  ", out);
          } else if (value instanceof List<?> list) {
            out.println(indent + name);
            print(someOf(list), indent + "  ", out);
          } else {
            out.printf(
                Locale.ROOT,
                "%-26s %s%n",
                indent + name,
                value instanceof Double number ? Evaluation.show(number) : value);
          }
        });
  }

  /** Returns a few evenly spread entries of a list, by their places from 1. */
  private static Map<Integer, Object> someOf(List<?> list) {
    var some = new TreeMap<Integer, Object>();
    int stride = (list.size() + ENTRIES_SHOWN - 1) / ENTRIES_SHOWN;
    for (int place = 1; place <= list.size(); place++) {
      if (place == 1 || place % stride == 0 || place == list.size()) {
        some.put(place, list.get(place - 1));
      }
    }
    return some;
  }

  private static String counts(Map<String, Long> counts) {
    var shown = new LinkedHashMap<>(counts);
    shown.values().removeIf(count -> count == 0);
    return join(shown, (name, count) -> String.format(Locale.ROOT, "%s %,d", name, count));
  }

  private static <T> String join(Map<String, T> values, BiFunction<String, T, String> show) {
    return values.entrySet().stream()
        .map(entry -> show.apply(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining("; "));
  }

  private static void line(PrintWriter out, String label, String text) {
    if (!text.isEmpty()) {
      out.println("  " + label + ": " + text);
    }
  }
}
