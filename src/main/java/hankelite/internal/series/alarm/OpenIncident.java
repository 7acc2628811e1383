package hankelite.internal.series.alarm;

import com.google.common.primitives.Doubles;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.quality.Incident;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An incident as it grows. Not thread-safe. */
final class OpenIncident {
  private static final double STILL_OFF = 2;
  private static final double EXCUSED = 1.5;

  final Incident.Kind kind;

  /** The place of its first row in the record. */
  final long ordinal;

  private final Object start;
  private Object last;

  /** The column to blame. */
  int column;

  long rows;
  int quietRows;

  /** Whether it has lasted long enough to be told. */
  boolean told;

  private double peak = Double.NaN;

  /** For an unusual one, each output's blame so far, and its bias and deviation at the start. */
  private final double[][] outputs;

  /** The cause's squared errors over the quiet rows, as they measured at the start and do now. */
  private double asThen;

  private double asNow;

  OpenIncident(Incident.Kind kind, int column, long ordinal, Object start, int outputCount) {
    this.kind = kind;
    this.column = column;
    this.ordinal = ordinal;
    this.start = start;
    last = start;
    outputs = new double[3][outputCount];
  }

  void add(Object when, double score) {
    last = when;
    rows++;
    quietRows = 0;
    asThen = 0;
    asNow = 0;
    peak = peak > score ? peak : score;
  }

  /** Shares out the blame for the row that was added. */
  void blame(Scorer scorer) {
    double[] blame = outputs[0];
    if (rows == 1) {
      Arrays.setAll(outputs[1], scorer::bias);
      Arrays.setAll(outputs[2], scorer::deviation);
    }
    Vectors.addTo(blame, 1, scorer.blame());
    for (int o = 0; o < blame.length; o++) {
      column = blame[o] > blame[column] ? o : column;
    }
  }

  /** Notes how the cause did in a quiet row. */
  void compare(Scorer scorer) {
    double now = scorer.adjusted()[column];
    double error = scorer.bias(column) + now * scorer.deviation(column);
    double then = (error - outputs[1][column]) / outputs[2][column];
    asThen += then * then;
    asNow += now * now;
  }

  Incident.Ending ending() {
    return asThen > STILL_OFF * quietRows && asThen > EXCUSED * asNow
        ? Incident.Ending.BECAME_NORMAL
        : Incident.Ending.RECOVERED;
  }

  Incident as(String cause, Incident.@Nullable Ending ending) {
    return new Incident(start, ending == null ? null : last, kind, cause, rows, peak, ending);
  }

  void save(DataOutput out) throws IOException {
    out.writeUTF(kind.name());
    out.writeInt(column);
    out.writeLong(ordinal);
    out.writeUTF(start.toString());
    out.writeInt(outputs[0].length);
    out.writeUTF(last.toString());
    out.writeLong(rows);
    out.writeInt(quietRows);
    out.writeBoolean(told);
    for (double value : Doubles.concat(outputs[0], outputs[1], outputs[2])) {
      out.writeDouble(value);
    }
    out.writeDouble(peak);
    out.writeDouble(asThen);
    out.writeDouble(asNow);
  }

  /** Its times come back as text. */
  static OpenIncident restore(DataInput in) throws IOException {
    var open =
        new OpenIncident(
            Incident.Kind.valueOf(in.readUTF()),
            in.readInt(),
            in.readLong(),
            in.readUTF(),
            in.readInt());
    open.last = in.readUTF();
    open.rows = in.readLong();
    open.quietRows = in.readInt();
    open.told = in.readBoolean();
    for (double[] values : open.outputs) {
      for (int o = 0; o < values.length; o++) {
        values[o] = in.readDouble();
      }
    }
    open.peak = in.readDouble();
    open.asThen = in.readDouble();
    open.asNow = in.readDouble();
    return open;
  }
}
