package hankelite.internal.symbols.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Hashing;
import hankelite.internal.quality.AlarmTally;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.quality.Truth;
import hankelite.model.SymbolModel.Alarm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Raises alarms on blocks of sequences.
 *
 * @param open whether all are prefixes, and not just those that lack one of the model's end symbols
 */
public record Detector(FittedAutomaton model, Judge judge, boolean open) implements Serializable {
  /** The alarm of one sequence, beside its label. */
  public record Verdict(
      String id,
      double score,
      boolean alarm,
      @Nullable String cause,
      long position,
      @Nullable String kind,
      Truth truth)
      implements Serializable {
    public static Verdict of(String id, Alarm alarm, Truth truth) {
      return new Verdict(
          id,
          alarm.score(),
          alarm.raised(),
          alarm.cause().orElse(null),
          alarm.position(),
          Judge.kind(alarm),
          truth);
    }
  }

  public List<Verdict> verdicts(Sequences block) {
    OpenCase runner = model.runner();
    var verdicts = new ArrayList<Verdict>();
    for (int i = 0; i < block.size(); i++) {
      verdicts.add(
          Verdict.of(
              block.id(i),
              judge.alarm(runner.after(block, i), open || model.endings().isOpen(block.events(i))),
              block.truth(i)));
    }
    return verdicts;
  }

  /** The pass that counts alarms. */
  public record Counting() implements Fold<List<Verdict>, AlarmTally> {
    @Override
    public AlarmTally over(Iterator<List<Verdict>> blocks) {
      var tally = new AlarmTally();
      blocks.forEachRemaining(block -> block.forEach(v -> tally.add(v.score, v.alarm, v.truth)));
      return tally;
    }

    @Override
    public AlarmTally merge(AlarmTally earlier, AlarmTally later) {
      return earlier.merge(later);
    }

    @Override
    public long resultBytes() {
      return AlarmTally.BYTES;
    }
  }

  /** The pass that scores normal cases, or one prefix of each that a hash of its id picks. */
  public record Calibrating(FittedAutomaton model, boolean open)
      implements Fold<Sequences, NormalScores> {
    @Override
    public NormalScores over(Iterator<Sequences> blocks) {
      var scores = new NormalScores();
      OpenCase runner = model.runner();
      blocks.forEachRemaining(
          block -> {
            for (int i = 0; i < block.size(); i++) {
              List<String> events = open ? prefix(block.id(i), block.get(i)) : block.get(i);
              scores.add(
                  runner
                      .after(events)
                      .alarmAbove(0, open || model.endings().isOpen(block.events(i)))
                      .score(),
                  1);
            }
          });
      return scores;
    }

    private static List<String> prefix(String id, List<String> events) {
      double share = Hashing.fraction(Hashing.combine(Hashing.of(id), events.size()));
      return events.subList(0, Math.min(events.size(), 1 + (int) (share * events.size())));
    }

    @Override
    public NormalScores merge(NormalScores earlier, NormalScores later) {
      return earlier.merge(later);
    }

    @Override
    public long resultBytes() {
      return NormalScores.BYTES;
    }
  }
}
