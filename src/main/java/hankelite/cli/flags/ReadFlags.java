package hankelite.cli.flags;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimeUnits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how files are written, for when a file leaves it open. */
public final class ReadFlags {
  @Option(
      names = "--delimiter",
      paramLabel = "C",
      description = "Separator of cells: one character, tab or space. Default: found in each file.")
  private @Nullable String delimiter;

  @Option(names = "--decimal-comma", description = "Read 1,500 as one and a half.")
  private boolean decimalComma;

  @Option(names = "--thousands-comma", description = "Read 1,500 as fifteen hundred.")
  private boolean thousandsComma;

  @Option(
      names = "--missing",
      paramLabel = "TEXT",
      split = ",",
      description = "Cells that mean no value, besides blanks, NA, NaN and null.")
  private List<String> missing = new ArrayList<>();

  @Option(names = "--no-header", description = "The first row is data; columns are 1, 2, ...")
  private boolean noHeader;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "Whether 01/02/2024 has its day or its month first.")
  private ReadOptions.@Nullable DateOrder dateOrder;

  @Option(
      names = "--time-unit",
      paramLabel = "s|ms|us|ns",
      description = "Numbers in --time count from 1970 in this unit.")
  private @Nullable String timeUnit;

  @Option(
      names = "--time-format",
      paramLabel = "PATTERN",
      description =
          "How --time is written, such as yyyyMMddHH; number if it only looks like dates.")
  private @Nullable String timeFormat;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description =
          "The clock of times without an offset, and of days, such as Europe/Berlin. Default: the"
              + " one that the times' offsets show, or UTC.")
  private @Nullable String zone;

  @Option(
      names = "--max-gap",
      paramLabel = "DURATION|none",
      description = "Steps up to this are consecutive rows, such as 4d for trading days.")
  private @Nullable String maxGap;

  @Option(
      names = "--skip-rows",
      paramLabel = "N",
      description = "Rows under the header that are not data, such as units.")
  private @Nullable Integer skipRows;

  public ReadOptions options() {
    return new ReadOptions(
        delimiter == null ? null : character(delimiter),
        decimalComma,
        thousandsComma,
        missing,
        noHeader,
        encoding,
        dateOrder,
        timeUnit == null ? null : TimeUnits.named(timeUnit),
        timeFormat,
        zone == null ? null : ReadOptions.zoneNamed(zone),
        maxGap,
        skipRows,
        ReadOptions.Rules.CURRENT);
  }

  private static Character character(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "space", "whitespace" -> ' ';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "pipe" -> '|';
      default -> {
        if (name.length() != 1) {
          throw HankeliteException.usage(
              "--delimiter takes one character, tab or space, not '%s'.", name);
        }
        yield name.charAt(0);
      }
    };
  }
}
