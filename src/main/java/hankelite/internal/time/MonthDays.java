package hankelite.internal.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The days of each month on which rows fall, such as the 1st and 15th, or the last Friday.
 *
 * @param days each gives a date's month one of its days, in order
 */
record MonthDays(List<UnaryOperator<LocalDate>> days, int months) {
  /** The latest so many dates show the rule. */
  static final int RECENT = 24;

  /** Fewer dates than this would follow a rule of weekdays by chance. */
  private static final int TELLING = 6;

  private static final int MOST_PARTS = 4;
  private static final int LAST = 31;

  /** Returns the rule of dates so many months apart. Where it has changed, the latest one holds. */
  static MonthDays once(List<LocalDate> dates, int months) {
    for (int from = 0; ; from++) {
      List<LocalDate> latest = dates.subList(from, dates.size());
      Optional<UnaryOperator<LocalDate>> rule =
          rules(latest)
              .filter(day -> latest.stream().allMatch(date -> day.apply(date).equals(date)))
              .findFirst();
      if (rule.isPresent()) {
        return new MonthDays(List.of(rule.get()), months);
      }
    }
  }

  /** A short month cuts a late day off, so of the days that fit, the latest is meant. */
  private static Stream<UnaryOperator<LocalDate>> rules(List<LocalDate> dates) {
    LocalDate last = dates.get(dates.size() - 1);
    int own = last.getDayOfMonth();
    var rules = new ArrayList<UnaryOperator<LocalDate>>();
    IntStream.iterate(own == last.lengthOfMonth() ? LAST : own, day -> day >= own, day -> day - 1)
        .forEach(day -> rules.add(fixed(day)));
    if (dates.size() >= TELLING) {
      DayOfWeek weekday = last.getDayOfWeek();
      rules.add(date -> date.with(TemporalAdjusters.lastInMonth(weekday)));
      rules.add(
          date ->
              date.with(TemporalAdjusters.dayOfWeekInMonth(Math.min(4, (own + 6) / 7), weekday)));
      rules.add(working(LAST, -1));
      IntStream.rangeClosed(Math.max(1, own - 2), Math.min(26, own))
          .forEach(day -> rules.add(working(day, 1)));
      IntStream.rangeClosed(Math.max(3, own), own + 2).forEach(day -> rules.add(working(day, -1)));
    }
    return rules.stream();
  }

  private static UnaryOperator<LocalDate> fixed(int day) {
    return date -> date.withDayOfMonth(Math.min(day, date.lengthOfMonth()));
  }

  /** Returns a day that moves forward or back off a weekend. */
  private static UnaryOperator<LocalDate> working(int day, int direction) {
    return date -> {
      LocalDate moved = fixed(day).apply(date);
      while (moved.getDayOfWeek().getValue() > 5) {
        moved = moved.plusDays(direction);
      }
      return moved;
    };
  }

  /**
   * Returns the rule of dates that fall on the same two to four days of every month, if they do.
   */
  static Optional<MonthDays> several(List<LocalDate> dates) {
    var numbers = new TreeSet<Integer>();
    dates.stream()
        .filter(date -> date.getDayOfMonth() < date.lengthOfMonth())
        .forEach(date -> numbers.add(date.getDayOfMonth()));
    if (dates.stream().anyMatch(date -> numbers.ceiling(date.getDayOfMonth()) == null)) {
      numbers.add(LAST);
    }
    if (numbers.size() < 2 || numbers.size() > MOST_PARTS || dates.size() <= numbers.size()) {
      return Optional.empty();
    }
    var rule = new MonthDays(numbers.stream().map(MonthDays::fixed).toList(), 1);
    long kept =
        IntStream.range(1, dates.size())
            .filter(i -> rule.after(dates.get(i - 1)).equals(dates.get(i)))
            .count();
    long lengths =
        IntStream.range(1, dates.size())
            .mapToLong(i -> ChronoUnit.DAYS.between(dates.get(i - 1), dates.get(i)))
            .distinct()
            .count();
    // February has four whole weeks, so weekly dates keep their days into March.
    return lengths > 1 && 4 * kept >= 3L * (dates.size() - 1)
        ? Optional.of(rule)
        : Optional.empty();
  }

  int inAMonth() {
    return days.size();
  }

  /** Returns the date that follows one of this rule's. */
  LocalDate after(LocalDate date) {
    return days.stream()
        .map(day -> day.apply(date))
        .filter(date::isBefore)
        .findFirst()
        .orElseGet(() -> days.get(0).apply(date.plusMonths(months)));
  }
}
