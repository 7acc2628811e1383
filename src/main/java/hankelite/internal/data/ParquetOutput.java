package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet directory beside its target, and swaps it in once it is complete. */
final class ParquetOutput {
  /** Appears in a draft that a task has given up, so that tasks yet to start need not write. */
  private static final String FAILED = "_FAILED";

  private record Part(String name, long rows, @Nullable HankeliteException failure)
      implements Serializable {}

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
    if (columns.stream().noneMatch(column -> column.type() == Column.Type.NUMERALS)) {
      return replace(session, path, columns, blocks);
    }
    Partitioned<List<Object[]>> kept = blocks.cached();
    try {
      var census = new Census(columns);
      int[] found = kept.fold("computing", census);
      return replace(
          session,
          path,
          IntStream.range(0, columns.size()).mapToObj(c -> census.column(found, c)).toList(),
          kept.map(rows -> rows.stream().map(row -> census.convert(found, row)).toList()));
    } finally {
      kept.release();
    }
  }

  private static long replace(
      Session session, String path, List<Column> columns, Partitioned<List<Object[]>> blocks) {
    try {
      Path target = Storage.real(Storage.locate(session, path));
      FileSystem store = Storage.fileSystem(session.hadoop(), target);
      Path draft = Storage.draftOf(target);
      try {
        List<Part> parts = writeParts(session, path, draft, columns, blocks);
        if (store.exists(new Path(draft, FAILED))) {
          throw new IOException("a task failed and its message was lost");
        }
        Set<String> names = parts.stream().map(Part::name).collect(Collectors.toSet());
        // A task that was lost and run again has left a second file.
        for (FileStatus entry : store.listStatus(draft)) {
          if (!names.remove(entry.getPath().getName())) {
            store.delete(entry.getPath(), false);
          }
        }
        if (!names.isEmpty()) {
          throw new IOException("the executors and the driver do not share this file system");
        }
        store.create(new Path(draft, "_SUCCESS")).close();
        swap(store, draft, target);
        return parts.stream().mapToLong(Part::rows).sum();
      } finally {
        store.delete(draft, true);
      }
    } catch (IOException e) {
      throw Storage.failure("write", path, e);
    }
  }

  private static List<Part> writeParts(
      Session session,
      String path,
      Path draft,
      List<Column> columns,
      Partitioned<List<Object[]>> blocks) {
    var store = new SerializableConfiguration(session.hadoop());
    // Even a table with no rows needs one file, which holds its columns.
    Partitioned<List<Object[]>> atLeastOne =
        blocks.partitions() > 0 ? blocks : new LocalEngine().split(List.of(), 1);
    List<Part> parts =
        atLeastOne
            .<Part>transform(
                (partition, rows) -> {
                  try {
                    return writePart(store.value(), draft, partition, columns, rows);
                  } catch (IOException e) {
                    throw Storage.failure("write", path, e);
                  }
                })
            .collect("writing");
    for (Part part : parts) {
      if (part.failure() != null) {
        throw part.failure();
      }
    }
    return parts;
  }

  /**
   * Returns a refusal as a value. Thrown, it would end the job at once, and the tasks still running
   * would create the draft again after the driver had deleted it.
   */
  private static Iterator<Part> writePart(
      Configuration settings,
      Path draft,
      int partition,
      List<Column> columns,
      Iterator<List<Object[]>> rows)
      throws IOException {
    FileSystem store = Storage.fileSystem(settings, draft);
    var failed = new Path(draft, FAILED);
    String name = String.format(Locale.ROOT, "part-%05d-%s.parquet", partition, UUID.randomUUID());
    try {
      if (store.exists(failed) || (partition > 0 && !rows.hasNext())) {
        return Collections.emptyIterator();
      }
      long count = ParquetPart.write(new Path(draft, name), settings, columns, rows);
      return Iterators.of(new Part(name, count, null));
    } catch (HankeliteException refusal) {
      if (Storage.isWorthRetrying(refusal)) {
        throw refusal;
      }
      store.mkdirs(failed);
      return Iterators.of(new Part(name, 0, refusal));
    }
  }

  private static void swap(FileSystem store, Path draft, Path target) throws IOException {
    Path earlier = Storage.draftOf(target);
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
  }

  private static void rename(FileSystem store, Path from, Path to) throws IOException {
    if (!store.rename(from, to)) {
      throw new IOException("could not rename " + from + " to " + to);
    }
  }
}
