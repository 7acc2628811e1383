package hankelite.internal.symbols.model;

import com.google.common.collect.Lists;
import hankelite.HankeliteException;
import hankelite.internal.schema.TimeUnits;
import hankelite.internal.symbols.alarm.CaseSummary;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.internal.symbols.context.Outlook;
import hankelite.model.CaseEvent;
import hankelite.model.CaseRunner;
import hankelite.model.Durations;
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

  /** With no end symbols, a case has ended if the model is so sure that no event will follow. */
  private static final double SURELY_ENDED = 0.9;

  private static final double OFTEN_ENDED = 0.05;

  private final FittedAutomaton model;
  private final Prefix prefix;
  private final CaseSummary summary;

  /** What messages call the case. */
  private String name = "";

  OpenCase(FittedAutomaton model) {
    this.model = model;
    prefix = model.prefix();
    summary = new CaseSummary(model.alphabet().names());
  }

  /** Starts a new case with these symbols. */
  public OpenCase after(List<String> symbols) {
    return afterEvents(Lists.transform(symbols, CaseEvent::of));
  }

  /** Starts a new case with the events of one in a block. */
  public OpenCase after(Sequences block, int sequence) {
    afterEvents(block.events(sequence));
    name = block.hasIds() ? " '" + block.id(sequence) + "'" : "";
    return this;
  }

  public OpenCase afterEvents(List<CaseEvent> events) {
    reset();
    events.forEach(event -> advance(event, model.code(event.symbol())));
    return this;
  }

  @Override
  public void reset() {
    prefix.reset();
    summary.reset();
    name = "";
  }

  @Override
  public Step read(String symbol) {
    return read(CaseEvent.of(symbol));
  }

  @Override
  public Step read(CaseEvent event) {
    int code = model.code(event.symbol());
    Step step = step(code);
    advance(event, code);
    return step;
  }

  /**
   * Alarms go by the order of events alone, which is what the model's normal cases were scored by.
   */
  private void advance(CaseEvent event, int code) {
    double probability = prefix.byOrder()[code];
    prefix.read(code, event);
    summary.add(event.symbol(), code, probability);
  }

  @Override
  public Step end() {
    return step(model.alphabet().size());
  }

  private Step step(int outcome) {
    double[] next = prefix.distribution();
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
    double[] next = prefix.distribution();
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
    return prefix.reach(targets);
  }

  /** Says whether there are durations: the model has them, and the case has events with times. */
  public boolean isTimed() {
    return prefix.isTimed();
  }

  /** Returns the time of a timed case's last event. */
  public double lastTime() {
    return prefix.context().lastTime();
  }

  /** Returns the last symbol of a timed case, or "" if the model has never seen it. */
  String lastSymbol() {
    int last = prefix.context().lastSymbol();
    return name(last).orElse("");
  }

  private Outlook.Stage stage() {
    List<String> ends = model.columns().options().ends();
    if (ends.isEmpty()) {
      return chanceOfEnding() >= SURELY_ENDED ? Outlook.Stage.ENDED : Outlook.Stage.OPEN;
    }
    return ends.contains(lastSymbol()) ? Outlook.Stage.CLOSED : Outlook.Stage.OPEN;
  }

  private double chanceOfEnding() {
    return prefix.distribution()[model.alphabet().size()];
  }

  /**
   * Says whether a timed case seems over, when nobody has said that it is open. Where many cases
   * end, a long silence is an end and no stall.
   */
  public boolean seemsOver(double now) {
    double ending = model.columns().options().ends().isEmpty() ? chanceOfEnding() : 0;
    double idling = (1 - ending) * durations(now).chanceOfIdling();
    return stage() != Outlook.Stage.OPEN
        || (ending >= OFTEN_ENDED && ending >= SURELY_ENDED * (ending + idling));
  }

  @Override
  public Durations durations() {
    requireTimes();
    return prefix.outlook(0, stage());
  }

  @Override
  public Outlook durations(double now) {
    requireTimes();
    double idle = now - lastTime();
    if (!Double.isFinite(now)) {
      throw new IllegalArgumentException("The time must be finite, and is " + now);
    }
    if (idle < 0) {
      throw HankeliteException.badData(
          "The case%s has an event %s after the time given as now. Pass a later time, or leave out"
              + " the events after it.",
          name, TimeUnits.show(-idle));
    }
    return prefix.outlook(idle, stage());
  }

  private void requireTimes() {
    model.timingOrRefuse();
    if (!isTimed()) {
      throw HankeliteException.usage(
          "Durations need a case with at least one event, and the time of each.");
    }
  }

  @Override
  public Alarm alarm(double falseAlarms, double now) {
    requireTimes();
    return Judge.of(threshold(falseAlarms), falseAlarms, now).alarm(this, /* open= */ true);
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
    double end = prefix.byOrder()[model.alphabet().size()];
    return normal.alarm(
        open ? summary.whileOpen(normal.counts()) : summary.atEnd(normal.counts(), end), threshold);
  }

  @Override
  public byte[] save() {
    var saved = ByteBuffer.allocate(1 + summary.savedBytes() + prefix.savedBytes() + Integer.BYTES);
    summary.save(saved.put(LAYOUT));
    prefix.save(saved);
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
    prefix.restore(from);
  }

  /** Covers the model, and a saved state up to the place of the checksum at its end. */
  private int checksum(byte[] saved) {
    var crc = new CRC32();
    crc.update(saved, 0, saved.length - Integer.BYTES);
    return (int) crc.getValue() ^ model.fingerprint();
  }
}
