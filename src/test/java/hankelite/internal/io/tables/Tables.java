package hankelite.internal.io.tables;

import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.TimeUnits;
import hankelite.internal.spark.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes small tables and reads them back. */
public final class Tables {
  /** Takes one value from a row. */
  public interface Getter<T> extends Serializable {
    T get(Cursor row);
  }

  private Tables() {}

  /** Returns the size that a table of files is taken to have. */
  public static long bytes(Table table) {
    return ((FileTable) table).bytes;
  }

  public static Session local() {
    return new Session(Progress.SILENT);
  }

  /** Returns the options that flags such as {@code missing=-999} or {@code no-header} mean. */
  public static ReadOptions options(String... flags) {
    var given = new HashMap<String, String>();
    for (String flag : flags) {
      given.put(flag.replaceAll("=.*", ""), flag.replaceAll("^.*?=", ""));
    }
    return new ReadOptions(
        given.containsKey("delimiter") ? given.get("delimiter").charAt(0) : null,
        given.containsKey("decimal-comma"),
        given.containsKey("thousands-comma"),
        given.containsKey("missing") ? List.of(given.get("missing")) : List.of(),
        given.containsKey("no-header"),
        given.get("encoding"),
        given.containsKey("date-order")
            ? ReadOptions.DateOrder.valueOf(given.get("date-order"))
            : null,
        given.containsKey("time-unit") ? TimeUnits.named(given.get("time-unit")) : null,
        given.get("time-format"),
        given.containsKey("zone") ? ReadOptions.zoneNamed(given.get("zone")) : null,
        given.get("max-gap"),
        given.containsKey("skip-rows") ? Integer.valueOf(given.get("skip-rows")) : null,
        given.containsKey("version-1") ? ReadOptions.Rules.VERSION_1 : ReadOptions.Rules.CURRENT);
  }

  public static Path write(Path file, String text) {
    return write(file, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes a file, packed if its name ends in .gz. */
  public static Path write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(file.getParent());
      try (OutputStream raw = Files.newOutputStream(file);
          OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(raw) : raw) {
        out.write(bytes);
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Table open(Path path, String... wanted) {
    return open(local(), path, ReadOptions.DEFAULT, 1, wanted);
  }

  public static Table open(Path path, ReadOptions options, String... wanted) {
    return open(local(), path, options, 1, wanted);
  }

  public static Table open(
      Session session, Path path, ReadOptions options, int partitions, String... wanted) {
    InputFiles files = InputFiles.of(session, List.of(path.toString()));
    return Table.open(session, files.withPartitions(partitions), options, List.of(wanted));
  }

  public static <T> Partitioned<T> each(Table table, List<String> columns, Getter<T> getter) {
    return table.read(
        columns, (partition, rows) -> Iterators.from(() -> rows.next() ? getter.get(rows) : null));
  }

  public static <T> List<T> column(Table table, String column, Getter<T> getter) {
    return each(table, List.of(column), getter).collect("reading");
  }

  public static List<Double> numbers(Table table, String column) {
    return column(table, column, row -> row.number(0));
  }

  public static List<Double> times(Table table, String column) {
    return column(table, column, row -> row.time(0));
  }

  public static List<String> texts(Table table, String column) {
    return column(table, column, row -> row.text(0));
  }

  /** Returns each cell as its rows, its width and its numbers, such as {@code 2x1[3.0, 4.0]}. */
  public static List<String> lists(Table table, String column) {
    return column(
        table,
        column,
        row -> {
          var list = new NumberList();
          row.numbers(0, list);
          double[] values = Arrays.copyOf(list.values(), list.size());
          return list.rows() + "x" + list.width() + Arrays.toString(values);
        });
  }

  /** Returns all of a table's cells, a block for each row, as an output carries them over. */
  public static Partitioned<List<Object[]>> carried(Table table) {
    int width = table.columns().size();
    return each(
        table,
        table.columns(),
        row -> List.<Object[]>of(IntStream.range(0, width).mapToObj(row::cell).toArray()));
  }
}
