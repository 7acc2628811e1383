package hankelite.internal.time;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimePattern;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Dates that are typed as numbers, such as 202412, which no arithmetic may take for numbers. */
public final class NumberedDates {
  /** So many distinct numbers do not all follow a pattern by chance. */
  private static final int TELLING = 8;

  /**
   * A way to type dates.
   *
   * @param period a number divided by this drops its last field, which is where it carries
   * @param common whether even an unbroken run of such numbers is more likely dates than a count
   */
  private record Form(String pattern, double period, boolean common) {
    boolean startsWithYear() {
      return Character.toLowerCase(pattern.charAt(0)) == 'y';
    }

    boolean fits(double number) {
      return year(number) > 0;
    }

    /** Returns the year of the date that a number is, or else 0. */
    int year(double number) {
      if (!Double.isFinite(number)) {
        return 0;
      }
      int point = pattern.indexOf('.');
      BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
      int places = point < 0 ? 0 : pattern.length() - point - 1;
      if (digits.scale() > places) {
        return 0;
      }
      String text = digits.setScale(places).toPlainString();
      text = text.length() == pattern.length() - 1 && !startsWithYear() ? "0" + text : text;
      TimePattern.Fields fields =
          text.length() == pattern.length()
              ? READERS.computeIfAbsent(pattern, TimePattern::of).parse(text)
              : null;
      LocalDate date = fields == null ? null : fields.date();
      // Longer numbers that start with 17 or 18 are seconds since 1970.
      int earliest = pattern.length() > 8 ? 1900 : 1600;
      return date != null && date.getYear() >= earliest && date.getYear() < 2100
          ? date.getYear()
          : 0;
    }
  }

  /** Where numbers follow several, the first is the likeliest. */
  private static final List<Form> FORMS =
      List.of(
          new Form("yyyyQ", 10, false),
          new Form("yyyy.Q", 1, false),
          new Form("yyyy.MM", 1, false),
          new Form("yyyyQQ", 100, false),
          new Form("yyyyMM", 100, true),
          new Form("YYYYww", 100, true),
          new Form("yyyyDDD", 1000, false),
          new Form("yyyyMMdd", 100, true),
          new Form("yyyyMMddHH", 100, true),
          new Form("yyyyMMddHHmm", 100, true),
          new Form("yyyyMMddHHmmss", 100, true),
          new Form("MMyyyy", 10_000, false),
          new Form("ddMMyyyy", 1_000_000, false),
          new Form("MMddyyyy", 1_000_000, false),
          new Form("yyMM", 100, false),
          new Form("yyMMdd", 100, false),
          new Form("MMddyy", 10_000, false),
          new Form("ddMMyy", 10_000, false));

  private static final Map<String, TimePattern> READERS = new ConcurrentHashMap<>();

  private NumberedDates() {}

  /** Says whether one number reads as a date that starts with its year. */
  public static boolean couldBe(double number) {
    return FORMS.stream().anyMatch(form -> form.common && form.fits(number));
  }

  /** Returns the usual pattern of dates that all of some numbers follow, if there is one. */
  public static Optional<String> patternOf(TimeRange range) {
    double[] numbers = range.outermost();
    return FORMS.stream()
        .filter(
            form ->
                form.common && numbers.length > 0 && Arrays.stream(numbers).allMatch(form::fits))
        .map(form -> form.pattern)
        .findFirst();
  }

  /** Refuses a column of numbers that seem to be dates, if taking them as numbers would do harm. */
  static void refuse(TimeColumn times, TimeUse use) {
    double[] numbers = times.range().outermost();
    if (!times.clock().unexplained() || numbers.length < 2 || numbers[numbers.length / 2] < 1000) {
      return;
    }
    for (Form form : FORMS) {
      double[] dates = Arrays.stream(numbers).filter(form::fits).toArray();
      // A stray time or two need not fit.
      if (dates.length >= numbers.length - Math.min(2, numbers.length / 10)
          && (carries(dates, form) || (form.common && use == TimeUse.GRID))) {
        if (use == TimeUse.ORDER && form.startsWithYear()) {
          return;
        }
        throw refusal(times, form, dates[0]);
      }
    }
  }

  /** Says whether numbers leap where a date's last field starts again. */
  private static boolean carries(double[] dates, Form form) {
    if (dates.length < TELLING
        || Math.floor(dates[0] / form.period)
            == Math.floor(dates[dates.length - 1] / form.period)) {
      return false;
    }
    // Any count has last digits that pass for years, but far too many.
    if (!form.startsWithYear()
        && 3 * Arrays.stream(dates).mapToInt(form::year).distinct().count() > dates.length) {
      return false;
    }
    double[] gaps = TimeSteps.between(dates).toArray();
    return gaps[gaps.length - 1] > 1.5 * gaps[0];
  }

  private static HankeliteException refusal(TimeColumn times, Form form, double example) {
    long position =
        times
            .stamps()
            .<Long>transform(
                (partition, rows) -> {
                  while (rows.hasNext()) {
                    Stamp row = rows.next();
                    if (row.time() == example) {
                      return Iterators.of(row.position());
                    }
                  }
                  return Collections.emptyIterator();
                })
            .collect("checking times")
            .stream()
            .min(Long::compare)
            .orElseThrow();
    return HankeliteException.badData(
        "%s, column '%s': %s and the other times could be dates or plain numbers. Pass"
            + " --time-format %s for dates, or --time-format %s. A stage takes it as timeFormat.",
        times.describe().apply(position),
        times.name(),
        Counted.value(example),
        form.pattern,
        ReadOptions.PLAIN_NUMBERS);
  }
}
