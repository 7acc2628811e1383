package hankelite.internal.exec;

import static java.util.concurrent.TimeUnit.SECONDS;

import hankelite.internal.exec.Tasks.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Progress as whole lines, which read the same in a terminal and in a scheduler's log. */
public final class ProgressLines implements Progress {
  /** Begins the line of a warning. */
  public static final String WARNING = "Warning: ";

  private static final long LEAST_QUIET = SECONDS.toNanos(5);
  private static final long MOST_QUIET = SECONDS.toNanos(60);

  /** In between, the quiet after a line is the time so far over this. */
  private static final int QUIET_DIVISOR = 10;

  /** A shorter pass is one of many, and would be over before its line was read. */
  private static final long LONG_PASS = SECONDS.toNanos(2);

  /** The first tasks of a search are unlike the rest, so its pace counts from this share on. */
  private static final double LEAST_SHARE = 0.15;

  private record Pass(String activity, long began, long done, long total) {}

  private final Consumer<String> lines;
  private final Consumer<String> warnings;
  private final LongSupplier nanos;
  private final long started;
  private final List<Tasks> tasks = new ArrayList<>();
  private List<Step> steps = List.of();
  private @Nullable Step step;
  private @Nullable Pass pass;
  private long stepBegan;
  private long tasksBegan;
  private long lastShown;

  public ProgressLines(Consumer<String> lines, LongSupplier nanos) {
    this(lines, lines, nanos);
  }

  /** Sends warnings elsewhere than the other lines, as a log with levels needs. */
  public ProgressLines(Consumer<String> lines, Consumer<String> warnings, LongSupplier nanos) {
    this.lines = lines;
    this.warnings = warnings;
    this.nanos = nanos;
    started = nanos.getAsLong();
    lastShown = started;
  }

  @Override
  public synchronized void note(String message) {
    lines.accept(message);
    lastShown = nanos.getAsLong();
  }

  @Override
  public synchronized void warn(String message) {
    warnings.accept(WARNING + message);
    lastShown = nanos.getAsLong();
  }

  @Override
  public synchronized void plan(List<Step> planned) {
    steps = List.copyOf(planned);
    enter(steps.isEmpty() ? null : steps.get(0));
  }

  @Override
  public synchronized void begin(Step next) {
    enter(next);
    showIfDue();
  }

  private void enter(@Nullable Step next) {
    step = next;
    stepBegan = nanos.getAsLong();
    tasks.clear();
    pass = null;
  }

  @Override
  public synchronized Tasks tasks() {
    tasksBegan = tasks.isEmpty() ? nanos.getAsLong() : tasksBegan;
    tasks.add(new Tasks(this::showIfDue));
    return tasks.get(tasks.size() - 1);
  }

  @Override
  public synchronized void advance(String activity, long done, long total) {
    boolean continues = done > 0 && pass != null && pass.activity.equals(activity);
    long began = continues && pass != null ? pass.began : nanos.getAsLong();
    pass = done < total ? new Pass(activity, began, done, total) : null;
    showIfDue();
  }

  /** Writes a line if it has been quiet for long enough. A timer may call this at any time. */
  public synchronized void showIfDue() {
    long now = nanos.getAsLong();
    long quiet = Math.max(LEAST_QUIET, Math.min(MOST_QUIET, (lastShown - started) / QUIET_DIVISOR));
    if (now - lastShown < quiet) {
      return;
    }
    Pass shown = pass != null && now - pass.began >= LONG_PASS ? pass : null;
    if (step != null) {
      note(
          describe(step, now)
              + (shown == null || shown.total == 1 ? "" : "; " + describe(shown, now)));
    } else if (shown != null) {
      note(capitalized(describe(shown, now)));
    }
  }

  private String describe(Step current, long now) {
    String name =
        steps.size() > 1 && steps.contains(current)
            ? "Step %s of %s, %s"
                .formatted(steps.indexOf(current) + 1, steps.size(), current.doing())
            : capitalized(current.doing());
    Count count = tasks.stream().map(Tasks::count).reduce(Count.NONE, Count::plus);
    double seconds = (now - stepBegan) / 1e9;
    String soFar = seconds < 1 ? "just begun" : duration(seconds) + " so far";
    double least = count.guessed() ? LEAST_SHARE * (count.doneCost() + count.leftCost()) : 0;
    if (count.left() == 0 || count.done() + count.left() < 2) {
      return name + ": " + soFar;
    }
    return String.format(
        Locale.ROOT,
        "%s: %,d of %s%,d %s, %s",
        name,
        count.done(),
        count.guessed() ? "about " : "",
        count.done() + count.left(),
        current.counted(),
        count.doneCost() <= least ? soFar : timeLeft(count, now - tasksBegan) + " in this step");
  }

  private static String describe(Pass pass, long now) {
    if (pass.total == 1) {
      return pass.activity + ": " + duration((now - pass.began) / 1e9) + " so far";
    }
    long left = pass.total - pass.done;
    var count = new Count(pass.done, (double) pass.done, left, (double) left, false);
    return String.format(
        Locale.ROOT,
        "%s: %,d of %,d parts%s",
        pass.activity,
        pass.done,
        pass.total,
        pass.done == 0 ? "" : ", " + timeLeft(count, now - pass.began) + " in this pass");
  }

  /** Goes by the pace so far, and takes one of the tasks that are left to be half done. */
  private static String timeLeft(Count count, long elapsed) {
    double underWay = count.leftCost() / count.left() / 2;
    double seconds = elapsed / 1e9 * (count.leftCost() - underWay) / (count.doneCost() + underWay);
    return "about "
        + duration(seconds < 20 ? Math.max(1, seconds) : 5.0 * Math.round(seconds / 5))
        + " left";
  }

  private static String duration(double seconds) {
    long minutes = Math.round(seconds / 60);
    if (seconds < 100) {
      return Math.round(seconds) + " s";
    }
    return minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }

  private static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
