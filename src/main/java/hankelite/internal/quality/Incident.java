package hankelite.internal.quality;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one id that are in alarm for one reason, or that lack one sensor.
 *
 * @param start the time of its first row as the data writes it, or else that row's number
 * @param end the same for its last row; null while it is open
 * @param rows how many were in alarm, or blank
 * @param peakScore the highest score among them, and NaN for a silent sensor
 * @param ending null while it is open
 */
public record Incident(
    Object start,
    @Nullable Object end,
    Kind kind,
    String cause,
    long rows,
    double peakScore,
    @Nullable Ending ending)
    implements Serializable {

  /** Saved states hold these by their names. */
  public enum Kind {
    UNUSUAL,
    FROZEN,
    SILENT;

    public final String word = name().toLowerCase(Locale.ROOT);
  }

  /** Why an incident closed. */
  public enum Ending {
    /** The rows are as they were before it. */
    RECOVERED,
    /** They are not, but the change has lasted and is now taken for normal. */
    BECAME_NORMAL,
    /** Its sensor has since frozen or fallen silent, so nobody can tell. */
    SENSOR_FAILED,

    /** A stream has forgotten the id, for want of rows. */
    EXPIRED;

    public final String word = name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  public boolean isOpen() {
    return ending == null;
  }
}
