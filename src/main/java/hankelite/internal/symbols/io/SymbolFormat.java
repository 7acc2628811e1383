package hankelite.internal.symbols.io;

import hankelite.HankeliteException;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.symbols.model.SymbolColumns.Format;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the layout of symbol files from the start of the first, and refuses to guess. */
final class SymbolFormat {
  private static final int HEAD_LINES = 200;
  private static final Pattern TABLE_NAME = Pattern.compile("(?is).*\\.[ct]sv");

  private SymbolFormat() {}

  /**
   * Returns the layout.
   *
   * @param usual that of a model's training data, which holds unless the file is clearly otherwise
   */
  static Format detect(InputFiles files, ReadOptions options, @Nullable Format usual) {
    if (usual == Format.ID_LINES
        && files.format() == FileFormat.DELIMITED
        && files.head(HEAD_LINES, options).stream().anyMatch(line -> line.contains(","))) {
      return Format.ID_LINES;
    }
    return among(files, options, usual == Format.ID_LINES || usual == Format.XES ? null : usual);
  }

  /** Chooses among the layouts that need no flag. */
  private static Format among(InputFiles files, ReadOptions options, @Nullable Format usual) {
    String name = files.names().get(0);
    if (usual == Format.TABLE
        || files.format() == FileFormat.PARQUET
        || (usual == null
            && (files.format() == FileFormat.JSON_LINES
                || TABLE_NAME.matcher(Source.unpackedName(name)).matches()))) {
      return Format.TABLE;
    }
    List<List<String>> lines =
        files.head(HEAD_LINES, options).stream()
            // Reading refuses a longer line, and names it.
            .filter(line -> SymbolLines.fits(line, options))
            .map(line -> SymbolLines.words(line, options))
            .filter(words -> !words.isEmpty())
            .toList();
    if (lines.isEmpty()) {
      return Format.LINES;
    }
    if (usual == Format.LINES && IdLine.fit(lines)) {
      throw HankeliteException.badData(
          "%s seems to have an id and a comma before each sequence. If so, pass --format id-lines."
              + " If they are part of the first symbol, pass --format lines.",
          name);
    }
    long stated = SymbolLines.header(lines.get(0));
    int rest = lines.size() - 1;
    long withLength = lines.stream().skip(1).filter(SymbolLines::startsWithLength).count();
    if (stated != SymbolLines.NO_HEADER) {
      if (usual == Format.LINES) {
        boolean agrees = stated == rest || (stated > rest && lines.size() == HEAD_LINES);
        return agrees && rest > 0 && withLength == rest ? Format.PAUTOMAC : Format.LINES;
      }
      if (usual == Format.PAUTOMAC || stated == rest || 2 * withLength > rest) {
        return Format.PAUTOMAC;
      }
      if (rest == 0 || withLength > rest / 4) {
        throw HankeliteException.badData(
            "%s, line 1: this may be a PAutomaC header, but the lines after it do not all start"
                + " with their length. Pass --format pautomac or --format lines.",
            name);
      }
    } else if (usual != Format.LINES && rest >= 2 && withLength == rest) {
      throw HankeliteException.badData(
          "%s, line 1: the lines after it start with their length, as in a PAutomaC file, but this"
              + " is not a header. Start with the numbers of strings and of symbols, or pass"
              + " --format lines if those lengths are symbols.",
          name);
    }
    if (usual != Format.LINES && options.delimiter() == null) {
      SymbolLines.refuseRawLog(name, lines);
      refuseDelimited(name, lines);
    }
    return Format.LINES;
  }

  private static void refuseDelimited(String name, List<List<String>> lines) {
    for (String mark : List.of(",", ";", "|")) {
      long marked =
          lines.stream()
              .filter(words -> words.stream().anyMatch(word -> word.contains(mark)))
              .count();
      if (2 * marked > lines.size()) {
        throw HankeliteException.badData(
            "%s has '%s' on most lines. If it is an event table, name its columns with --id and"
                + " --symbol.%s If that separates symbols, pass --delimiter '%s'. If it is part of"
                + " them, pass --format lines.",
            name,
            mark,
            mark.equals(",") ? " If lines read id,a b c, pass --format id-lines." : "",
            mark);
      }
    }
  }
}
