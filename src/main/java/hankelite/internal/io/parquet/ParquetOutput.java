package hankelite.internal.io.parquet;

import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Names;
import hankelite.internal.spark.Draft;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.spark.util.SerializableConfiguration;

/** Writes a Parquet directory beside its target, and swaps it in once it is complete. */
public final class ParquetOutput {
  /** Appears in a draft that a task has given up, so that tasks yet to start need not write. */
  private static final String FAILED = "_FAILED";

  private static final String NOT_SHARED =
      "the executors and the driver do not share this file system";

  private ParquetOutput() {}

  /** Refuses a target that holds anything but an earlier output, since it will be deleted. */
  public static void check(Session session, String path) {
    Path target = Storage.locate(session, path);
    try {
      FileSystem store = Storage.fileSystem(session.hadoop(), target);
      Optional<String> foreign =
          store.exists(target)
              ? OwnFolders.foreignEntry(store, target, session.hadoop())
              : Optional.empty();
      if (foreign.isPresent()) {
        throw HankeliteException.badData(
            "Writing Parquet to %s would delete %s, which is not an earlier output of Hankelite."
                + " Choose a new directory, or a name that ends in .csv or .jsonl.",
            path, foreign.get());
      }
    } catch (IOException e) {
      throw Storage.failure("write", path, e);
    }
    Storage.checkFolder(session, path);
  }

  public static long write(
      Session session, String path, List<Column> columns, Partitioned<List<Object[]>> blocks) {
    check(session, path);
    if (columns.stream().noneMatch(column -> column.type() == Column.Type.NUMERALS)) {
      return replace(session, path, columns, blocks);
    }
    Partitioned<List<Object[]>> kept = blocks.cached();
    try {
      var census = new NumeralTypes(columns);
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
      try (Draft draft = Draft.beside(store, target)) {
        store.mkdirs(draft.path());
        List<ParquetPart> parts = writeParts(session, path, draft.path(), columns, blocks);
        keepOnly(parts, store, draft.path());
        store.create(new Path(draft.path(), OwnFolders.MARKER)).close();
        // Someone may have added a file while the parts were written.
        check(session, path);
        draft.commit(session.hadoop());
        warnOfCutTimes(session.progress(), columns, parts);
        return parts.stream().mapToLong(ParquetPart::rows).sum();
      }
    } catch (IOException | FSError e) {
      throw Storage.failure("write", path, e);
    }
  }

  private static void warnOfCutTimes(
      Progress progress, List<Column> columns, List<ParquetPart> parts) {
    for (int c :
        parts.stream()
            .flatMapToInt(part -> part.cutTimes().stream())
            .distinct()
            .sorted()
            .toArray()) {
      progress.warn(
          "The times in "
              + Names.quote(columns.get(c).name())
              + " lose their nanoseconds in Parquet. Write .csv or .jsonl to keep them.");
    }
  }

  /** Checks the parts' files. A task that was lost and run again has left a second, which goes. */
  private static void keepOnly(List<ParquetPart> parts, FileSystem store, Path draft)
      throws IOException {
    if (store.exists(new Path(draft, FAILED))) {
      throw new IOException("a task failed and its message was lost");
    }
    Set<String> names =
        parts.stream().map(ParquetPart::name).collect(Collectors.toCollection(HashSet::new));
    for (FileStatus entry : store.listStatus(draft)) {
      if (!names.remove(entry.getPath().getName())) {
        store.delete(entry.getPath(), false);
      }
    }
    if (!names.isEmpty()) {
      throw new IOException(NOT_SHARED);
    }
  }

  private static List<ParquetPart> writeParts(
      Session session,
      String path,
      Path draft,
      List<Column> columns,
      Partitioned<List<Object[]>> blocks) {
    var store = new SerializableConfiguration(session.hadoop());
    // Even a table with no rows needs one file, which holds its columns.
    Partitioned<List<Object[]>> atLeastOne =
        blocks.partitions() > 0 ? blocks : new LocalEngine().split(List.of(), 1);
    List<ParquetPart> parts =
        atLeastOne
            .<ParquetPart>transform(
                (partition, rows) -> {
                  try {
                    return writePart(store.value(), draft, partition, columns, rows);
                  } catch (IOException | FSError e) {
                    throw Storage.failure("write", path, e);
                  } catch (ParquetRuntimeException e) {
                    throw Storage.failure("write", path, ExceptionUtils.getRootCause(e));
                  }
                })
            .collect("writing");
    for (ParquetPart part : parts) {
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
  private static Iterator<ParquetPart> writePart(
      Configuration settings,
      Path draft,
      int partition,
      List<Column> columns,
      Iterator<List<Object[]>> rows)
      throws IOException {
    FileSystem store = Storage.fileSystem(settings, draft);
    var failed = new Path(draft, FAILED);
    String name = OwnFolders.newPart(draft, partition);
    if (!store.exists(draft)) {
      // Either that, or the driver has given the draft up, and writing would create it again.
      throw new IOException(NOT_SHARED);
    }
    try {
      if (store.exists(failed) || (partition > 0 && !rows.hasNext())) {
        return Collections.emptyIterator();
      }
      return Iterators.of(ParquetPart.write(new Path(draft, name), settings, columns, rows));
    } catch (HankeliteException refusal) {
      if (Storage.isWorthRetrying(refusal)) {
        throw refusal;
      }
      store.mkdirs(failed);
      return Iterators.of(new ParquetPart(name, 0, new BitSet(), refusal));
    }
  }
}
