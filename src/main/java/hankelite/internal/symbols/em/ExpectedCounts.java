package hankelite.internal.symbols.em;

import hankelite.internal.exec.Fold;
import hankelite.internal.symbols.model.Corpus;
import java.util.Iterator;

/** The E step: how often a probabilistic automaton would use each start, move and stop. */
record ExpectedCounts(MoveCounts model) implements Fold<Corpus, MoveCounts> {
  @Override
  public MoveCounts over(Iterator<Corpus> blocks) {
    var pass = new ForwardBackward(model);
    blocks.forEachRemaining(
        block -> {
          block.forEach(pass::add);
          block.open().forEach(pass::addOpen);
        });
    return pass.finish();
  }

  @Override
  public MoveCounts merge(MoveCounts earlier, MoveCounts later) {
    earlier.logLikelihood += later.logLikelihood;
    return earlier.combine(later, Double::sum);
  }

  @Override
  public long resultBytes() {
    return (long) Double.BYTES * (model.symbols() + 1) * model.states() * (model.states() + 4);
  }
}
