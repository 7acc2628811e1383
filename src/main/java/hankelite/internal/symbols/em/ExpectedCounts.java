package hankelite.internal.symbols.em;

import hankelite.internal.exec.Fold;
import hankelite.internal.symbols.Corpus;
import java.util.Iterator;

/** The E step: how often a probabilistic automaton would use each start, move and stop. */
record ExpectedCounts(Flows model) implements Fold<Corpus, Flows> {
  @Override
  public Flows over(Iterator<Corpus> blocks) {
    var pass = new ForwardBackward(model);
    blocks.forEachRemaining(block -> block.forEach(pass::add));
    return pass.finish();
  }

  @Override
  public Flows merge(Flows earlier, Flows later) {
    earlier.logLikelihood += later.logLikelihood;
    return earlier.combine(later, Double::sum);
  }

  @Override
  public long resultBytes() {
    return (long) Double.BYTES * (model.symbols() + 1) * model.states() * (model.states() + 4);
  }
}
