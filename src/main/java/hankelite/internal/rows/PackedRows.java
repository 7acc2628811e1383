package hankelite.internal.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * The serial form of a block, in which ids and levels travel as numbers and not as an object each.
 */
final class PackedRows implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each text once, and its number for each row. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Repeated(Cells distinct, int count, int[] numbers) implements Serializable {
    static Repeated of(String[] column) {
      var numberOf = new LinkedHashMap<String, Integer>();
      var numbers = new int[column.length];
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = numberOf.computeIfAbsent(column[row], text -> numberOf.size());
      }
      List<String> texts = List.copyOf(numberOf.keySet());
      return new Repeated(
          Cells.of(texts.size(), 1, (row, only) -> texts.get(row)), texts.size(), numbers);
    }

    String[] column() {
      var texts = new String[count];
      Arrays.setAll(texts, row -> distinct.text(row, 0));
      var column = new String[numbers.length];
      Arrays.setAll(column, row -> texts[numbers[row]]);
      return column;
    }
  }

  private final RowBlock bare;
  private final Repeated ids;
  private final Repeated[] levels;

  PackedRows(RowBlock block) {
    bare = block.withObjects(new String[0], new String[0][], block.cells());
    ids = Repeated.of(block.ids());
    levels = Stream.of(block.levels()).map(Repeated::of).toArray(Repeated[]::new);
  }

  private Object readResolve() {
    return bare.withObjects(
        ids.column(),
        Stream.of(levels).map(Repeated::column).toArray(String[][]::new),
        bare.cells());
  }
}
