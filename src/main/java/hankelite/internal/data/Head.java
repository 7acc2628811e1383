package hankelite.internal.data;

import java.util.List;

/** What the start of a table tells about the whole. */
interface Head {
  /** How many lines are read to settle a file's form. */
  int LINES = 2_000;

  List<String> names();

  /** Returns about how many times larger than the file its values are. */
  default double expansion() {
    return 1;
  }

  CellKind kind(int column);

  /** Returns a column as an output carries it over. */
  Column column(int column);
}
