package hankelite.internal.io.prepare;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What became of some of a channel's values and intervals, as {@link Prepared.Changes} has it. */
final class ChannelTally implements Serializable {
  private static final long serialVersionUID = 1;

  long spikes;
  long repeats;
  long filled;

  /** The intervals that have a value of their own. */
  long measured;

  static ChannelTally[] zeros(int channels) {
    return Stream.generate(ChannelTally::new).limit(channels).toArray(ChannelTally[]::new);
  }

  /** Adds the tally of each channel, or none, to its sum. */
  static void addTo(ChannelTally[] sums, List<ChannelTally> tallies) {
    for (int c = 0; c < tallies.size(); c++) {
      sums[c].spikes += tallies.get(c).spikes;
      sums[c].repeats += tallies.get(c).repeats;
      sums[c].filled += tallies.get(c).filled;
      sums[c].measured += tallies.get(c).measured;
    }
  }

  /** Returns all that was done to a channel, which was written under a name in so many rows. */
  Prepared.Changes changes(String name, ValueColumn channel, long rows) {
    return new Prepared.Changes(
        name,
        channel.numeric(),
        channel.aggregate(),
        channel.values(),
        channel.blank(),
        channel.leftOut(),
        spikes,
        /* merged= */ channel.values() - spikes - measured,
        repeats,
        filled,
        /* empty= */ rows - measured - filled);
  }
}
