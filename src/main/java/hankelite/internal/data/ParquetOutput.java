package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Writes a Parquet directory beside its target, and swaps it in once it is complete. */
final class ParquetOutput {
  private ParquetOutput() {}

  /** Refuses a target that holds anything but an earlier output, since it will be deleted. */
  static void check(Session session, String path) {
    Path target = Storage.locate(session, path);
    try {
      FileSystem store = Storage.fileSystem(session.hadoop(), target);
      if (store.exists(target)) {
        boolean directory = store.getFileStatus(target).isDirectory();
        for (FileStatus entry : store.listStatus(target)) {
          String name = entry.getPath().getName();
          if (!directory || !entry.isFile() || !isOutput(name)) {
            throw HankeliteException.badData(
                "Writing Parquet to %s would delete %s, which is not an earlier output. Choose a"
                    + " new directory, or a name that ends in .csv or .jsonl.",
                path, name);
          }
        }
      }
    } catch (IOException e) {
      throw Storage.failure("write", path, e);
    }
    Storage.checkFolder(session, path);
  }

  private static boolean isOutput(String name) {
    return name.matches("\\.?(part-.*\\.parquet|_SUCCESS)(\\.crc)?|\\.DS_Store");
  }

  static long write(
      Session session, String path, List<Column> columns, Partitioned<List<Object[]>> blocks) {
    check(session, path);
    Partitioned<List<Object[]>> kept = blocks.cached();
    try {
      var census = new Census(columns);
      Census.Result found = kept.fold("computing", census);
      Dataset<Row> frame =
          Output.frame(
              session,
              IntStream.range(0, columns.size()).mapToObj(c -> census.column(found, c)).toList(),
              kept.map(rows -> rows.stream().map(row -> census.convert(found, row)).toList()));
      replace(session, Storage.real(Storage.locate(session, path)), frame);
      return found.rows();
    } catch (IOException e) {
      throw Storage.failure("write", path, e);
    } finally {
      kept.release();
    }
  }

  private static void replace(Session session, Path target, Dataset<Row> frame) throws IOException {
    FileSystem store = Storage.fileSystem(session.hadoop(), target);
    Path draft = Storage.draftOf(target);
    Path earlier = Storage.draftOf(target);
    try {
      session
          .sparkEngine()
          .run(
              "writing",
              () -> {
                frame.write().parquet(draft.toString());
                return draft;
              });
      // Renaming onto a directory would nest inside it, so the earlier one steps aside first.
      boolean replacing = store.exists(target);
      if (replacing) {
        rename(store, target, earlier);
      }
      try {
        rename(store, draft, target);
      } catch (IOException e) {
        if (replacing) {
          rename(store, earlier, target);
        }
        throw e;
      }
      store.delete(earlier, true);
    } finally {
      store.delete(draft, true);
    }
  }

  private static void rename(FileSystem store, Path from, Path to) throws IOException {
    if (!store.rename(from, to)) {
      throw new IOException("could not rename " + from + " to " + to);
    }
  }
}
