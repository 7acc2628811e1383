package hankelite.internal.time;

import hankelite.internal.schema.TimePattern;
import java.io.Serializable;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A spelling of times in text. It gives way to ISO 8601 for a time that it cannot hold. */
final class TimeForm implements Serializable {
  private static final long serialVersionUID = 1;

  /** A text and the time that it was read as. */
  record Example(String text, ZonedDateTime time) {}

  private static final String DAY = "uuuu-MM-dd";

  private static final List<String> WEEKS =
      List.of("YYYY-'W'ww", "YYYY-'W'w", "YYYY'W'ww", "YYYY 'W'ww", "YYYY-'W'ww-e", "YYYY'W'wwe");
  private static final List<String> QUARTERS =
      List.of("uuuu-'Q'Q", "uuuu'Q'Q", "uuuu 'Q'Q", "'Q'Q uuuu", "'Q'Q-uuuu", "'Q'Q/uuuu");

  private static final List<String> CLOCKS =
      List.of(
          "HH:mm:ss",
          "HH:mm",
          "HH:mm:ss.S",
          "HH:mm:ss.SS",
          "HH:mm:ss.SSS",
          "HH:mm:ss.SSSSSS",
          "HH:mm:ss.SSSSSSSSS");
  private static final List<String> OTHER_CLOCKS =
      List.of("H:mm:ss", "H:mm", "h:mm:ss a", "h:mm a", "hh:mm:ss a", "hh:mm a", "H", "HH");

  private static final List<String> OFFSETS = List.of("xxx", "XXX", "xx", "x");

  /** The pattern that the examples have, or null if they have none that is written. */
  private final @Nullable String pattern;

  /** The pattern of a time that the examples' is too coarse for. */
  private final String otherwise;

  private transient @Nullable List<TimePattern> compiled;

  private TimeForm(@Nullable String pattern, String otherwise) {
    this.pattern = pattern;
    this.otherwise = otherwise;
  }

  static TimeForm of(String pattern) {
    return new TimeForm(null, pattern);
  }

  /** Returns ISO 8601 in full. */
  static TimeForm iso(boolean withOffset) {
    return of(withOffset ? TimePattern.ISO_WITH_OFFSET : TimePattern.ISO);
  }

  /** Returns the examples' form of weeks or quarters, if they have one, backed by another. */
  TimeForm orPeriods(List<Example> examples, boolean quarters, boolean weeks) {
    List<String> periods =
        Stream.of(quarters ? QUARTERS : List.<String>of(), weeks ? WEEKS : List.<String>of())
            .flatMap(List::stream)
            .toList();
    return new TimeForm(matching(examples, periods.stream()).orElse(pattern), otherwise);
  }

  /** Returns the form of ISO 8601 that the examples have, or else the plainest. */
  static TimeForm isoLike(List<Example> examples, boolean withOffset, boolean withinDays) {
    Stream<String> dates = withinDays ? Stream.empty() : Stream.of(DAY, "uuuu-MM");
    Stream<String> times =
        clocks(CLOCKS.stream(), withOffset)
            .flatMap(clock -> Stream.of(DAY + "'T'" + clock, DAY + " " + clock));
    TimeForm full = iso(withOffset);
    String plainest = withinDays || withOffset ? null : DAY;
    var form =
        new TimeForm(
            matching(examples, Stream.concat(dates, times)).orElse(plainest), full.otherwise);
    return withinDays ? form : form.orPeriods(examples, true, true);
  }

  /** Returns the form of a column of dates that has another for its clock. */
  static TimeForm dateLike(List<Example> examples, boolean monthFirst) {
    Stream<String> numbers =
        Stream.of("dd-MM-", "d-M-")
            .flatMap(
                both -> {
                  String swapped = both.replace('d', '#').replace('M', 'd').replace('#', 'M');
                  return monthFirst ? Stream.of(swapped, both) : Stream.of(both, swapped);
                })
            .flatMap(start -> Stream.of(start + "uuuu", start + "uu"));
    Stream<String> marked =
        Stream.concat(Stream.of(DAY, "uuuu-M-d"), numbers)
            .flatMap(date -> Stream.of(date, date.replace('-', '/'), date.replace('-', '.')));
    Stream<String> others =
        Stream.of(
            "uuuuMMdd",
            "dd-MMM-uuuu",
            "dd-MMM-uu",
            "d MMM uuuu",
            "dd MMM uuuu",
            "MMM d, uuuu",
            "MMMM d, uuuu",
            "d MMMM uuuu");
    return of(matching(examples, Stream.concat(marked, others)).orElse(DAY));
  }

  /** Returns the form of a column of times of day. */
  static TimeForm clockLike(List<Example> examples, boolean withOffset) {
    return new TimeForm(
        matching(
                examples, clocks(Stream.concat(CLOCKS.stream(), OTHER_CLOCKS.stream()), withOffset))
            .orElse(null),
        withOffset ? TimePattern.ISO_CLOCK_WITH_OFFSET : TimePattern.ISO_CLOCK);
  }

  private static Stream<String> clocks(Stream<String> clocks, boolean withOffset) {
    return withOffset
        ? clocks.flatMap(clock -> OFFSETS.stream().map(offset -> clock + offset))
        : clocks;
  }

  private static Optional<String> matching(List<Example> examples, Stream<String> patterns) {
    return patterns
        .filter(
            each -> {
              TimePattern writer = TimePattern.of(each);
              return examples.stream()
                  .allMatch(example -> writer.format(example.time).equalsIgnoreCase(example.text));
            })
        .findFirst();
  }

  String write(ZonedDateTime time) {
    if (compiled == null) {
      compiled =
          Stream.of(pattern, otherwise).filter(Objects::nonNull).map(TimePattern::of).toList();
    }
    TimePattern first = compiled.get(0);
    return (compiled.size() == 1 || first.holds(time) ? first : compiled.get(1)).format(time);
  }
}
