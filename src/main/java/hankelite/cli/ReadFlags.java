package hankelite.cli;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how files are written, for when a file leaves it open. */
final class ReadFlags {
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

  ReadOptions options() {
    return new ReadOptions(
        delimiter == null ? null : character(delimiter),
        decimalComma,
        thousandsComma,
        missing,
        noHeader,
        encoding,
        dateOrder);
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
