package hankelite.internal.symbols.learn;

import hankelite.internal.exec.Fold;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.StringCounts;
import java.io.Serializable;
import java.util.Iterator;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * How much data there is.
 *
 * @param open how many of the sequences are still open
 * @param steps symbols and ends, counting every copy of a string
 * @param storedSteps the same, counting a string once in each block that has it
 */
record StringSurvey(
    SortedSet<String> symbols, double sequences, double open, double steps, long storedSteps)
    implements Serializable {
  /** The pass that takes a census. {@code source} names the data if it has too many symbols. */
  record Pass(String source) implements Fold<StringCounts, StringSurvey> {
    @Override
    public StringSurvey over(Iterator<StringCounts> blocks) {
      var total = new StringSurvey(new TreeSet<>(), 0, 0, 0, 0);
      while (blocks.hasNext()) {
        StringCounts block = blocks.next();
        var symbols = new TreeSet<>(block.events());
        total =
            merge(
                total,
                new StringSurvey(
                    symbols,
                    block.sequences(),
                    block.open(),
                    block.steps(),
                    block.strings().steps()));
      }
      return total;
    }

    @Override
    public StringSurvey merge(StringSurvey earlier, StringSurvey later) {
      earlier.symbols.addAll(later.symbols);
      Alphabet.checkSize(earlier.symbols.size(), source);
      return new StringSurvey(
          earlier.symbols,
          earlier.sequences + later.sequences,
          earlier.open + later.open,
          earlier.steps + later.steps,
          earlier.storedSteps + later.storedSteps);
    }
  }
}
