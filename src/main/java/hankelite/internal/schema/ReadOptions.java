package hankelite.internal.schema;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about how files are written. The rest is worked out for each file.
 *
 * @param delimiter the separator of cells, where a space stands for any run of white space
 * @param missing texts that mean "no value", besides the usual ones
 */
public record ReadOptions(
    @Nullable Character delimiter,
    boolean decimalComma,
    boolean thousandsComma,
    List<String> missing,
    boolean noHeader,
    @Nullable String encoding,
    @Nullable DateOrder dateOrder)
    implements Serializable {
  public static final ReadOptions DEFAULT =
      new ReadOptions(null, false, false, List.of(), false, null, null);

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

  /** Returns these options, except where {@code other} sets one. */
  public ReadOptions overriddenBy(ReadOptions other) {
    ReadOptions commas = other.decimalComma || other.thousandsComma ? other : this;
    return new ReadOptions(
        other.delimiter == null ? delimiter : other.delimiter,
        commas.decimalComma,
        commas.thousandsComma,
        other.missing.isEmpty() ? missing : other.missing,
        noHeader || other.noHeader,
        other.encoding == null ? encoding : other.encoding,
        other.dateOrder == null ? dateOrder : other.dateOrder);
  }
}
