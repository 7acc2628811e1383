package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;

/** Writes a table: one file for .csv and .jsonl, and otherwise a Parquet directory. */
public final class Output {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rendered(int rows, byte[] bytes) implements Serializable {}

  private Output() {}

  /** Refuses, before long work, a path that cannot be written or that would replace an input. */
  public static void check(Session session, String path, InputFiles inputs) {
    refuseInput(session, path, inputs);
    if (isText(path)) {
      Storage.checkWritable(session, path);
    } else {
      ParquetOutput.check(session, path);
    }
  }

  /** Refuses an output of any kind that is one of the inputs, or a directory that holds one. */
  public static void refuseInput(Session session, String output, InputFiles inputs) {
    inputs.sources().forEach(input -> refuseInput(session, output, input.path(), input.name()));
  }

  /** The same, for an input that is not data, such as a model. */
  public static void refuseInput(Session session, String output, String input) {
    refuseInput(session, output, Storage.locate(session, input), Redaction.of(input));
  }

  private static void refuseInput(Session session, String output, Path input, String name) {
    try {
      String target = Storage.real(Storage.locate(session, output)) + Path.SEPARATOR;
      if ((Storage.real(input) + Path.SEPARATOR).startsWith(target)) {
        throw HankeliteException.usage(
            "Writing %s would replace the input %s. Choose another output.", output, name);
      }
    } catch (IOException e) {
      throw Storage.failure("write", output, e);
    }
  }

  /** Writes rows in order and returns their number. After a failure an earlier output is whole. */
  public static long write(
      Session session, String path, List<Column> columns, Partitioned<List<Object[]>> blocks) {
    var names = new HashSet<String>();
    for (Column column : columns) {
      if (!names.add(isText(path) ? column.name() : column.name().toLowerCase(Locale.ROOT))) {
        throw HankeliteException.badData(
            "%s would have two columns named %s. Rename the one in the input.",
            path, Names.quote(column.name()));
      }
    }
    List<Column> kept = List.copyOf(columns);
    if (!isText(path)) {
      return ParquetOutput.write(session, path, kept, blocks);
    }
    boolean csv = hasExtension(path, ".csv");
    Partitioned<Rendered> rendered =
        blocks.map(
            rows ->
                new Rendered(
                    rows.size(),
                    csv ? Rendering.csv(kept, rows) : Rendering.jsonLines(kept, rows)));
    var count = new AtomicLong();
    Storage.publish(
        session,
        path,
        out -> {
          out.write(csv ? Rendering.csvHeader(kept) : new byte[0]);
          rendered.stream(
              "writing",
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

  private static boolean isText(String path) {
    return hasExtension(path, ".csv") || hasExtension(path, ".jsonl");
  }

  private static boolean hasExtension(String path, String extension) {
    return path.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
