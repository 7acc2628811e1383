package hankelite.internal.series.io;

import hankelite.internal.io.cells.Names;
import hankelite.internal.series.model.FittedSeries;
import java.util.Optional;

/** Tells, once for each kind of fault, that a live feed's times do not step as the model's did. */
final class StepWarnings {
  /** Steps of another length must outnumber the usual ones by so many, since some may jitter. */
  private static final int LEAD = 20;

  private final FittedSeries model;
  private int lead;
  private boolean toldOfRate;
  private boolean toldOfRepeat;

  StepWarnings(FittedSeries model) {
    this.model = model;
  }

  static String repeatedTime(FittedSeries model, double time) {
    return ("The time %s is repeated, and each row is read as one more step. Remove copies of"
            + " rows, or if they are of different records, name their column with --id.")
        .formatted(model.columns().clock().show(time));
  }

  static String wildColumn(String name) {
    return "A value of %s is too wild to be true, and is taken for missing"
        .formatted(Names.quote(name));
  }

  /** Sees a row that came so long after its record's last, which is NaN for the first. */
  Optional<String> warning(double time, double since) {
    if (since == 0 && model.columns().time() != null && !toldOfRepeat) {
      toldOfRepeat = true;
      return Optional.of(repeatedTime(model, time));
    }
    if (since > 0 && !toldOfRate) {
      lead = model.code().isOtherRate(since) ? lead + 1 : Math.max(0, lead - 1);
      toldOfRate = lead == LEAD;
      return toldOfRate ? Optional.of(model.otherRate(since)) : Optional.empty();
    }
    return Optional.empty();
  }
}
