package hankelite.internal.symbols.model;

import hankelite.HankeliteException;
import hankelite.internal.symbols.alarm.CaseSummary;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.model.CaseRunner;
import hankelite.model.SymbolModel.Alarm;
import hankelite.model.SymbolModel.Next;
import hankelite.model.SymbolModel.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.zip.CRC32;

/** The one recurrence by which batches, streams and programs follow a case. For one thread. */
public final class OpenCase implements CaseRunner {
  /** Changes with the layout of a saved state. */
  private static final byte LAYOUT = 1;

  private final FittedAutomaton model;
  private final NextSymbols nextSymbols;
  private final CaseSummary summary;

  OpenCase(FittedAutomaton model) {
    this.model = model;
    nextSymbols = model.nextSymbols();
    summary = new CaseSummary(model.alphabet().names());
  }

  /** Starts a new case with these events. */
  public OpenCase after(List<String> prefix) {
    reset();
    prefix.forEach(symbol -> advance(symbol, model.code(symbol)));
    return this;
  }

  @Override
  public void reset() {
    nextSymbols.reset();
    summary.reset();
  }

  @Override
  public Step read(String symbol) {
    int code = model.code(symbol);
    Step step = step(code);
    advance(symbol, code);
    return step;
  }

  private void advance(String symbol, int code) {
    summary.add(symbol, code, nextSymbols.distribution()[code]);
    nextSymbols.read(code);
  }

  @Override
  public Step end() {
    return step(model.alphabet().size());
  }

  private Step step(int outcome) {
    double[] next = nextSymbols.distribution();
    int best = NextSymbols.likeliest(next);
    return new Step(name(best), Math.log(next[best]), Math.log(next[outcome]));
  }

  private Optional<String> name(int outcome) {
    List<String> names = model.alphabet().names();
    return outcome < names.size() ? Optional.of(names.get(outcome)) : Optional.empty();
  }

  @Override
  public long length() {
    return summary.length();
  }

  @Override
  public List<Next> next(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("The count must be at least 1, and is " + count);
    }
    double[] next = nextSymbols.distribution();
    var best =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(y -> next[y]).thenComparingInt(y -> -y));
    double known = 0;
    for (int y = 0; y <= model.alphabet().size(); y++) {
      known += next[y];
      if (best.size() < count) {
        best.add(y);
      } else if (next[y] > next[best.element()]) {
        best.remove();
        best.add(y);
      }
    }
    var ranked = new ArrayList<Next>();
    while (!best.isEmpty()) {
      int y = best.remove();
      ranked.add(new Next(name(y), next[y] / known));
    }
    Collections.reverse(ranked);
    return ranked;
  }

  @Override
  public double reach(Collection<String> symbols) {
    return reach(model.solved(symbols));
  }

  /** Returns the same for targets that were solved for this model elsewhere, as on a driver. */
  public double reach(Reach targets) {
    return nextSymbols.reach(targets);
  }

  @Override
  public Alarm alarm(double falseAlarms) {
    return alarmAbove(threshold(falseAlarms), /* open= */ true);
  }

  @Override
  public Alarm alarmAtEnd(double falseAlarms) {
    return alarmAbove(threshold(falseAlarms), /* open= */ false);
  }

  private double threshold(double falseAlarms) {
    if (!(falseAlarms > 0 && falseAlarms < 1)) {
      throw new IllegalArgumentException(
          "The rate must lie between 0 and 1, and is " + falseAlarms);
    }
    return model.normalOrRefuse().exceededBy(falseAlarms);
  }

  /** Returns either of those for a threshold on the score. */
  public Alarm alarmAbove(double threshold, boolean open) {
    NormalCases normal = model.normalOrRefuse();
    double end = nextSymbols.distribution()[model.alphabet().size()];
    return normal.alarm(
        open ? summary.whileOpen(normal.counts()) : summary.atEnd(normal.counts(), end), threshold);
  }

  @Override
  public byte[] save() {
    var saved =
        ByteBuffer.allocate(1 + summary.savedBytes() + nextSymbols.savedBytes() + Integer.BYTES);
    summary.save(saved.put(LAYOUT));
    nextSymbols.save(saved);
    return saved.putInt(checksum(saved.array())).array();
  }

  @Override
  public void restore(byte[] saved) {
    var from = ByteBuffer.wrap(saved);
    if (saved.length <= Integer.BYTES
        || from.getInt(saved.length - Integer.BYTES) != checksum(saved)
        || from.get() != LAYOUT) {
      throw HankeliteException.badData(
          "The saved state of a case is damaged, or belongs to another model. Use the model that"
              + " saved it, or start the case again.");
    }
    summary.restore(from);
    nextSymbols.restore(from);
  }

  /** Covers the model, and a saved state up to the place of the checksum at its end. */
  private int checksum(byte[] saved) {
    var crc = new CRC32();
    crc.update(saved, 0, saved.length - Integer.BYTES);
    return (int) crc.getValue() ^ model.fingerprint();
  }
}
