package hankelite.internal.symbols.model;

import hankelite.model.SymbolModel.Alarm;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a case raises an alarm.
 *
 * @param threshold the score above which it is unusual
 * @param stallThreshold that above which its idle time is too long
 * @param now the time up to which cases have been idle, or null if stalls are not sought
 */
public record Judge(double threshold, double stallThreshold, @Nullable Double now)
    implements Serializable {
  /** The alarm of a case that has waited too long after some event. */
  private record Stall(double score, Optional<String> cause, long position) implements Alarm {
    @Override
    public boolean raised() {
      return true;
    }

    @Override
    public boolean stalled() {
      return true;
    }
  }

  /** Returns the judge of a threshold that was set for some rate of false alarms. */
  public static Judge of(double threshold, double falseAlarms, @Nullable Double now) {
    return new Judge(threshold, -Math.log10(falseAlarms), now);
  }

  /** Returns what outputs call an alarm, or null if none was raised. */
  public static @Nullable String kind(Alarm alarm) {
    return !alarm.raised() ? null : alarm.stalled() ? "stalled" : "unusual";
  }

  /** Judges a case. One that is both unusual and stalled is told as whichever is rarer. */
  public Alarm alarm(OpenCase running, boolean open) {
    Alarm unusual = running.alarmAbove(threshold, open);
    if (now == null || !open || !running.isTimed()) {
      return unusual;
    }
    double score = -Math.log10(running.durations(now).chanceOfIdling());
    return score > stallThreshold && (!unusual.raised() || score >= unusual.score())
        ? new Stall(score, Optional.of(running.lastSymbol()), running.length())
        : unusual;
  }
}
