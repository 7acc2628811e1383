package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Mapper;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.parquet.ParquetOutput;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a table: one file for .csv and .jsonl, and otherwise a Parquet directory. */
public final class Output {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rendered(int rows, byte[] bytes) implements Serializable {}

  /** The Python package's private output. Only Arrow reads it, which tells letter cases apart. */
  private static final String FOR_PYTHON = "the result";

  private Output() {}

  /** Refuses, before long work, a path that cannot be written or that is another's directory. */
  public static void check(Session session, String path) {
    if (isText(path)) {
      Storage.checkWritable(session, path);
    } else {
      ParquetOutput.check(session, path);
    }
  }

  /** Prints rows in order, as JSON Lines or else as CSV. */
  public static void print(Predictions table, boolean json, PrintWriter out) {
    requireDistinct(table.columns(), "The output", true);
    List<Column> kept = List.copyOf(table.columns());
    out.print(json ? "" : new String(Rendering.csvHeader(kept), StandardCharsets.UTF_8));
    table.rows().stream(
        "writing",
        rows -> json ? Rendering.jsonLines(kept, rows) : Rendering.csv(kept, rows),
        block -> out.print(new String(block, StandardCharsets.UTF_8)));
    out.flush();
  }

  /** Refuses two columns of one name, which in Parquet is so in any letter case. */
  public static void requireDistinct(List<Column> columns, String path, boolean text) {
    var names = new HashSet<String>();
    for (Column column : columns) {
      if (!names.add(text ? column.name() : column.name().toLowerCase(Locale.ROOT))) {
        throw HankeliteException.badData(
            "%s would have two columns named %s. Rename the one in the input.",
            path, Names.quote(column.name()));
      }
    }
  }

  /** Writes rows in order and returns their number. After a failure an earlier output is whole. */
  public static long write(
      Session session, String path, List<Column> columns, Partitioned<List<Object[]>> blocks) {
    requireDistinct(columns, path, isText(path) || path.equals(FOR_PYTHON));
    List<Column> kept = List.copyOf(columns);
    if (!isText(path)) {
      return ParquetOutput.write(session, path, kept, blocks);
    }
    boolean csv = hasExtension(path, ".csv");
    Mapper<List<Object[]>, Rendered> render =
        rows ->
            new Rendered(
                rows.size(), csv ? Rendering.csv(kept, rows) : Rendering.jsonLines(kept, rows));
    var count = new AtomicLong();
    Storage.publish(
        session,
        path,
        out -> {
          out.write(csv ? Rendering.csvHeader(kept) : new byte[0]);
          blocks.stream(
              "writing",
              render,
              block -> {
                try {
                  out.write(block.bytes);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
                count.addAndGet(block.rows);
              });
        });
    return count.get();
  }

  /** Says whether a path names a file of text, and not a Parquet directory. */
  public static boolean isText(String path) {
    return hasExtension(path, ".csv") || hasExtension(path, ".jsonl");
  }

  private static boolean hasExtension(String path, String extension) {
    return path.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
