package hankelite.internal.io.tables;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.files.Closing;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.text.FileLines;
import hankelite.internal.io.text.LineCursor;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.util.SerializableConfiguration;

/** Reads files that are not tables, a line at a time. */
public final class TextLines {
  /** Turns one partition's lines into items, lazily where it can. It may run more than once. */
  @FunctionalInterface
  public interface Reader<R> extends Serializable {
    Iterator<R> read(int partition, LineCursor lines);
  }

  private TextLines() {}

  public static <R> Partitioned<R> read(
      Session session, InputFiles files, ReadOptions options, Reader<R> reader) {
    var settings = new SerializableConfiguration(files.settings());
    return files
        .pieces(session.engine(files.bytes()), file -> file.splittable(options))
        .transform(
            (partition, pieces) -> {
              var lines =
                  new LineCursor(
                      FileRange.openEach(
                          pieces.next(),
                          settings.value(),
                          piece -> new FileLines(piece, settings.value(), options)));
              return Closing.after(() -> reader.read(partition, lines), lines::close);
            });
  }
}
