package hankelite.internal.io.tables;

import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.NumberList;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.files.PartitionFolders;
import hankelite.internal.io.files.Source;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file's rows, with the values of its partition folders as further columns. */
final class FolderRows implements Rows {
  private record Constant(String text, CellSyntax spelling, @Nullable Object cell) {}

  private final Rows rows;

  /** Each column's place among those read from the file, or the complement of its constant's. */
  private final int[] places;

  private final List<Constant> constants;

  private FolderRows(Rows rows, int[] places, List<Constant> constants) {
    this.rows = rows;
    this.places = places;
    this.constants = constants;
  }

  /**
   * Returns a file's rows under the given columns.
   *
   * @param folders the columns that the file does not hold itself, and so takes from its path
   * @param opener reads some of the file's own columns
   */
  static Rows open(
      Source file,
      List<String> columns,
      List<FolderColumn> folders,
      ReadOptions options,
      Function<List<String>, Rows> opener) {
    Map<String, String> values = PartitionFolders.values(file.path());
    var own = new ArrayList<String>();
    var constants = new ArrayList<Constant>();
    int[] places = new int[columns.size()];
    for (int c = 0; c < places.length; c++) {
      FolderColumn folder = FolderColumn.find(folders, columns.get(c));
      if (folder == null) {
        places[c] = own.size();
        own.add(columns.get(c));
      } else {
        places[c] = ~constants.size();
        String value = values.getOrDefault(folder.name(), "");
        constants.add(new Constant(value, folder.spelling(options), folder.cell(value)));
      }
    }
    Rows rows = opener.apply(own);
    return constants.isEmpty() ? rows : new FolderRows(rows, places, constants);
  }

  @Override
  public boolean next() {
    return rows.next();
  }

  @Override
  public long position() {
    return rows.position();
  }

  @Override
  public String describe() {
    return rows.describe();
  }

  @Override
  public CellSyntax spelling(int column) {
    int place = places[column];
    return place < 0 ? constants.get(~place).spelling : rows.spelling(place);
  }

  @Override
  public String text(int column) {
    int place = places[column];
    return place < 0 ? constants.get(~place).text : rows.text(place);
  }

  @Override
  public String label(int column) {
    return places[column] < 0 ? Rows.super.label(column) : rows.label(places[column]);
  }

  @Override
  public boolean isNumber(int column) {
    return places[column] >= 0 && rows.isNumber(places[column]);
  }

  @Override
  public double number(int column) {
    return rows.number(places[column]);
  }

  @Override
  public Moment time(int column) {
    return places[column] < 0 ? Rows.super.time(column) : rows.time(places[column]);
  }

  @Override
  public boolean isBlank() {
    return rows.isBlank();
  }

  @Override
  public String advice() {
    return rows.advice();
  }

  @Override
  public boolean isList(int column) {
    return places[column] >= 0 && rows.isList(places[column]);
  }

  @Override
  public void list(int column, NumberList into) {
    rows.list(places[column], into);
  }

  @Override
  public @Nullable Object cell(int column) {
    int place = places[column];
    return place < 0 ? constants.get(~place).cell : rows.cell(place);
  }

  @Override
  public void close() {
    rows.close();
  }
}
