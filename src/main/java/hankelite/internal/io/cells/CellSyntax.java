package hankelite.internal.io.cells;

import hankelite.internal.quality.Truth;
import hankelite.internal.schema.Labels;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.ReadOptions.DateOrder;
import hankelite.internal.schema.ReadOptions.Rules;
import hankelite.internal.time.Moment;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How one column of one file writes numbers, times and missing values. What the options leave open
 * is settled by the file's first rows, so every piece of the file reads a cell the same way.
 */
public final class CellSyntax {
  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "nat", "null", "\\n");

  /** These are missing among numbers, but could be real levels of a column of text. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("none", "nil", "missing", "-", "--", "---", "\u2013", "\u2014", "?", ".");

  private static final int LONGEST_MISSING = 7;
  private static final int RECENT_TIMES = 1 << 12;

  private final ReadOptions options;
  private final TimeScale scale;
  private final double[] missingNumbers;
  private final CellKind kind;
  private final boolean commas;
  private final boolean points;
  private final List<String> sample;
  private @Nullable DateOrder order;
  private boolean orderSought;

  /** The ids of a table share their times. Threads may race here, since an entry never changes. */
  private Known @Nullable [] recentTimes;

  private record Known(String text, Moment time) {}

  /**
   * Settles a column's spelling.
   *
   * @param sample the column's first cells
   * @param commasInFile whether the file's numbers have decimal commas, and none a decimal point
   */
  public CellSyntax(ReadOptions options, List<String> sample, boolean commasInFile) {
    this(options, sample, commasInFile, false);
  }

  private CellSyntax(
      ReadOptions options, List<String> sample, boolean commasInFile, boolean floats) {
    this.options = options;
    this.scale = new TimeScale(options);
    this.sample = sample;
    this.order = options.dateOrder();
    this.missingNumbers =
        options.missing().stream()
            .mapToDouble(text -> Numbers.plain(text.replace(',', '.')))
            .filter(Double::isFinite)
            .flatMap(code -> withFloat(code, floats))
            .toArray();
    boolean commaSeen = sample.stream().anyMatch(cell -> Numbers.proves(cell, ','));
    boolean pointSeen = sample.stream().anyMatch(cell -> Numbers.proves(cell, '.'));
    this.commas = !pointSeen && (commaSeen || commasInFile || options.decimalComma());
    this.points = pointSeen && !commaSeen;
    this.kind =
        sample.stream()
            .filter(cell -> !isBlank(cell) && !options.missing().contains(cell))
            .map(cell -> Numbers.isNumber(cell) || isList(cell) ? CellKind.NUMBER : CellKind.TEXT)
            .reduce(CellKind.EMPTY, CellKind::and);
  }

  /**
   * Returns the spelling of a column whose type a schema declares.
   *
   * @param floats whether it holds numbers of 32 bits
   */
  static CellSyntax ofTyped(ReadOptions options, boolean floats) {
    return new CellSyntax(options, List.of("text"), false, floats);
  }

  /**
   * Returns a code, and what 32 bits make of it: -999.9 becomes -999.9000244140625. That outlives a
   * cast to double, but there it is a code only if it is no plain integer, as 99999999 becomes.
   */
  private static DoubleStream withFloat(double code, boolean floats) {
    double rounded = (float) code;
    boolean plainInteger = rounded == Math.rint(rounded) && Math.abs(rounded) < 1e15;
    return Double.isFinite(rounded) && rounded != 0 && (floats || !plainInteger)
        ? DoubleStream.of(code, rounded)
        : DoubleStream.of(code);
  }

  static boolean isList(String text) {
    return text.startsWith("[") && text.endsWith("]") && text.matches("[-+.,eE\\d\\s\\[\\]]*");
  }

  /** Says whether the text is a usual way to leave a number out. */
  public static boolean isBlank(String text) {
    return isIn(MISSING, text) || isIn(PLACEHOLDERS, text);
  }

  /** Reads what marks a fault, of which the usual spellings of a missing value are unknown. */
  public static Optional<Truth> truth(String label) {
    return isBlank(label) ? Optional.of(Truth.UNKNOWN) : Truth.of(label);
  }

  private static boolean isIn(Set<String> spellings, String text) {
    return text.length() <= LONGEST_MISSING && spellings.contains(text.toLowerCase(Locale.ROOT));
  }

  public CellKind kind() {
    return kind;
  }

  boolean isMissing(String text) {
    return isMissingAsText(text) || (kind != CellKind.TEXT && isIn(PLACEHOLDERS, text));
  }

  boolean isMissingAsText(String text) {
    return isIn(MISSING, text)
        || options.missing().contains(text)
        || (missingNumbers.length > 0 && isMissingCode(Numbers.plain(plainOrAsTyped(text))));
  }

  /** Says whether {@code --missing} names this number, however it is written. */
  boolean isMissingCode(double value) {
    for (double code : missingNumbers) {
      if (value == code) {
        return true;
      }
    }
    return false;
  }

  /** Returns NaN for a missing value. */
  double number(String text) {
    double value = lenientNumber(text);
    if (Double.isNaN(value) && !isBlank(text) && !options.missing().contains(text)) {
      throw new BadCell(
          "is not a number. Correct it, or if it marks a missing value, name it with --missing.");
    }
    return checked(value);
  }

  /** Returns NaN for a missing value, and for text that is no number. */
  double numberIfAny(String text) {
    return checked(lenientNumber(text));
  }

  /** Returns a typed value, or NaN if it marks a missing one. */
  double checked(double value) {
    if (Double.isInfinite(value)) {
      throw new BadCell("is not a finite number. Correct it or leave it blank.");
    }
    return isMissingCode(value) ? Double.NaN : value;
  }

  /** Returns a cell's text as a label. {@code typed} says that its format holds a number. */
  String label(String text, boolean typed) {
    return typed && options.rules() == Rules.CURRENT
        ? Labels.ofNumber(text)
        : Labels.ofCell(text, options.rules());
  }

  TimeScale scale() {
    return scale;
  }

  public Moment time(String text) {
    Known[] known = recentTimes == null ? new Known[RECENT_TIMES] : recentTimes;
    recentTimes = known;
    int place = text.hashCode() & (RECENT_TIMES - 1);
    Known found = known[place];
    if (found == null || !found.text.equals(text)) {
      found = new Known(text, parsedTime(text));
      known[place] = found;
    }
    return found.time;
  }

  private Moment parsedTime(String text) {
    if (scale.hasPattern() && !isMissing(text)) {
      Moment time = scale.ofPattern(text);
      if (!time.isMissing()) {
        return time;
      }
      // A model's pattern need not keep it from reading ISO dates, unless the two look alike.
      if (Double.isNaN(Numbers.plain(text))
          && !isBlank(text)
          && (!Times.isYearFirst(text) || Times.isYearFirst(scale.example()))) {
        throw scale.unlikePattern();
      }
    }
    double value = lenientNumber(text);
    if (!Double.isNaN(value) || isBlank(text) || options.missing().contains(text)) {
      return time(text, value);
    }
    if (order == null && !orderSought) {
      order =
          sample.stream().map(Times::provenOrder).filter(Objects::nonNull).findFirst().orElse(null);
      orderSought = true;
    }
    Moment time = Times.read(text, order, scale);
    if (time.isMissing()) {
      throw new BadCell(
          "is not a time. Write a number, or a date such as 2024-03-31 14:05:00, or give its"
              + " pattern with --time-format.");
    }
    return time;
  }

  /** Returns the time of several columns' cells, of which this column's is the first. */
  Moment time(List<String> cells) {
    if (isMissing(cells.get(0)) || cells.stream().anyMatch(CellSyntax::isBlank)) {
      return Moment.MISSING;
    }
    Moment whole = scale.ofPattern(String.join(" ", cells));
    if (!whole.isMissing()) {
      return whole;
    }
    if (cells.size() > 2) {
      throw scale.hasPattern() ? scale.unlikePattern() : Times.notDateAndClock();
    }
    String date = cells.get(0);
    boolean compact = date.length() == 8 && !scale.hasPattern() && StringUtils.isNumeric(date);
    return Times.on(scale.dayOf(time(compact ? date + "T0000" : date)), cells.get(1), scale);
  }

  /** Returns the time of a number, given its text and its nearest double. */
  private Moment time(String text, double value) {
    if (Double.isNaN(checked(value))) {
      return Moment.MISSING;
    }
    if (scale.needsDigits(value, text.length())) {
      boolean plain = !commas && !Double.isNaN(Numbers.plain(text));
      return scale.ofNumber(plain ? text : plain(text), value);
    }
    return scale.ofNumber(value);
  }

  /** Returns the time of a number that its format holds as one, given its plain digits. */
  public Moment typedTime(String digits, double value) {
    return Double.isNaN(checked(value)) ? Moment.MISSING : scale.ofNumber(digits, value);
  }

  /** Returns a number with a decimal point and no grouping, and any other text as it is. */
  String plainOrAsTyped(String text) {
    if (kind == CellKind.TEXT || (!commas && !Double.isNaN(Numbers.plain(text)))) {
      return text;
    }
    try {
      String plain = plain(text);
      return plain.isEmpty() ? text : plain;
    } catch (BadCell e) {
      return text;
    }
  }

  private double lenientNumber(String text) {
    double value = commas && text.indexOf('.') >= 0 ? Double.NaN : Numbers.plain(text);
    if (!Double.isNaN(value) || text.indexOf(':') >= 0 || options.missing().contains(text)) {
      return value;
    }
    return Numbers.plain(plain(text));
  }

  /** Returns "" for text that is no number. */
  private String plain(String text) {
    String withPoint = Numbers.withMark(text, '.');
    String withComma = options.thousandsComma() ? "" : Numbers.withMark(text, ',');
    if (withComma.isEmpty() || withComma.equals(withPoint)) {
      return withPoint;
    }
    if (withPoint.isEmpty()) {
      return withComma;
    }
    boolean hasComma = text.indexOf(',') >= 0;
    if (hasComma ? commas || options.decimalComma() : commas && options.decimalComma()) {
      return withComma;
    }
    if (hasComma ? points : !commas) {
      return withPoint;
    }
    throw new BadCell(
        "could mean "
            + withComma
            + " or "
            + withPoint
            + ". Pass --decimal-comma for the first or --thousands-comma for the second.");
  }
}
