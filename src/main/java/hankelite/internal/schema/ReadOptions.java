package hankelite.internal.schema;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.Nulls.AS_EMPTY;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import hankelite.HankeliteException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about how files are written. The rest is worked out for each file.
 *
 * @param delimiter the separator of cells, where a space stands for any run of white space
 * @param missing texts that mean "no value", besides the usual ones
 * @param timeUnit what numbers in the time column count, from 1970
 * @param timeFormat the pattern that the time column follows
 * @param zone the clock of times without an offset, and of phases; UTC if null
 * @param maxGapText {@code --max-gap} as it was typed; see {@link #maxGap}
 * @param skipRows how many rows under the header are not data; see {@link #rowsToSkip}
 */
public record ReadOptions(
    @Omissible @Nullable Character delimiter,
    @Omissible @JsonInclude(NON_DEFAULT) boolean decimalComma,
    @Omissible @JsonInclude(NON_DEFAULT) boolean thousandsComma,
    @JsonInclude(NON_EMPTY) @JsonSetter(nulls = AS_EMPTY) List<String> missing,
    @Omissible @JsonInclude(NON_DEFAULT) boolean noHeader,
    @Omissible @Nullable String encoding,
    @Omissible @Nullable DateOrder dateOrder,
    @Omissible @Nullable TimeUnit timeUnit,
    @Omissible @Nullable String timeFormat,
    @Omissible @Nullable ZoneId zone,
    @Omissible @JsonProperty("maxGap") @Nullable String maxGapText,
    @Omissible @JsonInclude(NON_DEFAULT) @Nullable Integer skipRows,
    @JsonInclude(NON_EMPTY) @JsonSetter(nulls = AS_EMPTY) Rules rules)
    implements Serializable {
  /** The value of {@code --time-format} for numbers that only look like dates. */
  public static final String PLAIN_NUMBERS = "number";

  public static final ReadOptions DEFAULT = ofTimes(null, null);

  /** Which spellings of a level, an id or a symbol are the same. A model keeps its own. */
  public enum Rules {
    /** Those of files in format version 1, where 1 and 1.0, or True and true, always differ. */
    @JsonEnumDefaultValue
    VERSION_1,
    CURRENT;

    /** Returns what a file says of these. Version 1 said nothing. */
    @JsonValue
    @Nullable Integer number() {
      return this == CURRENT ? 2 : null;
    }
  }

  /** Whether 01/02/2024 has its day or its month first. */
  public enum DateOrder {
    DMY,
    MDY,
    /** For years of two digits; one of four shows where it stands. */
    YMD
  }

  public ReadOptions {
    missing = missing.stream().map(String::strip).toList();
    if (decimalComma && thousandsComma) {
      throw HankeliteException.usage("Pass only one of --decimal-comma and --thousands-comma.");
    }
    if (delimiter != null && "\"\r\n".indexOf(delimiter) >= 0) {
      throw HankeliteException.usage("--delimiter cannot be a quote or a line break.");
    }
    if (encoding != null && !isKnown(encoding)) {
      throw HankeliteException.usage(
          "--encoding %s is unknown. Try UTF-8, UTF-16 or windows-1252.", encoding);
    }
    if (timeUnit != null && timeFormat != null) {
      throw HankeliteException.usage("Pass only one of --time-unit and --time-format.");
    }
    if (timeFormat != null && !timeFormat.equals(PLAIN_NUMBERS)) {
      TimePattern.of(timeFormat);
    }
    if (maxGapText != null && !(gap(maxGapText, timeUnit) > 0)) {
      throw HankeliteException.usage(
          "--max-gap takes a duration such as 90min, 36h or 4d, a number above 0, or none, not"
              + " '%s'.",
          maxGapText);
    }
    if (skipRows != null && (skipRows < 0 || skipRows > Limits.MAX_SKIPPED_ROWS)) {
      throw HankeliteException.usage(
          "--skip-rows takes 0 to %d, not %d.", Limits.MAX_SKIPPED_ROWS, skipRows);
    }
  }

  /** Returns the zone that {@code --zone} names. */
  public static ZoneId zoneNamed(String name) {
    try {
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(name::equalsIgnoreCase)
              .findFirst()
              .orElse(name));
    } catch (DateTimeException e) {
      throw HankeliteException.usage(
          "--zone %s is unknown. Name a region such as Europe/Berlin, or an offset such as +01:00.",
          name);
    }
  }

  private static double gap(String text, @Nullable TimeUnit unit) {
    return text.equalsIgnoreCase("none") ? Double.POSITIVE_INFINITY : TimeUnits.seconds(text, unit);
  }

  /**
   * Returns the longest step between consecutive rows, on the scale of the parsed times: seconds,
   * unless those are plain numbers. It is infinite for {@code none}, and null if it was not given.
   */
  public @Nullable Double maxGap() {
    return maxGapText == null ? null : gap(maxGapText, timeUnit);
  }

  /** Returns the pattern of the time column, if it has one. */
  public @Nullable String timePattern() {
    return PLAIN_NUMBERS.equals(timeFormat) ? null : timeFormat;
  }

  public int rowsToSkip() {
    return skipRows == null ? 0 : skipRows;
  }

  /** Returns the default options, with the pattern and the zone of times where they are given. */
  public static ReadOptions ofTimes(@Nullable String timeFormat, @Nullable ZoneId zone) {
    return new ReadOptions(
        null,
        false,
        false,
        List.of(),
        false,
        null,
        null,
        null,
        timeFormat,
        zone,
        null,
        null,
        Rules.CURRENT);
  }

  /** Returns the same options under other rules. */
  public ReadOptions under(Rules other) {
    return new ReadOptions(
        delimiter,
        decimalComma,
        thousandsComma,
        missing,
        noHeader,
        encoding,
        dateOrder,
        timeUnit,
        timeFormat,
        zone,
        maxGapText,
        skipRows,
        other);
  }

  private static boolean isKnown(String encoding) {
    try {
      return Charset.forName(encoding).canEncode();
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  public Charset charset() {
    return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
  }

  /** Returns these options, except where {@code other} sets one. The rules stay. */
  public ReadOptions overriddenBy(ReadOptions other) {
    ReadOptions commas = other.decimalComma || other.thousandsComma ? other : this;
    ReadOptions times = other.timeUnit != null || other.timeFormat != null ? other : this;
    return new ReadOptions(
        other.delimiter == null ? delimiter : other.delimiter,
        commas.decimalComma,
        commas.thousandsComma,
        other.missing.isEmpty() ? missing : other.missing,
        noHeader || other.noHeader,
        other.encoding == null ? encoding : other.encoding,
        other.dateOrder == null ? dateOrder : other.dateOrder,
        times.timeUnit,
        times.timeFormat,
        other.zone == null ? zone : other.zone,
        other.maxGapText == null ? maxGapText : other.maxGapText,
        other.skipRows == null ? skipRows : other.skipRows,
        rules);
  }
}
