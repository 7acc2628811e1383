package hankelite.internal.forecast.proposals;

import hankelite.internal.forecast.history.Channel;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The latest values of a channel before an origin. */
final class Window {
  final Channel channel;
  private final int end;
  final double[] values;
  final Zeros zeros;
  final Units units;
  private double @Nullable [] mended;

  Window(Channel channel, int end, int most) {
    this.channel = channel;
    this.end = end;
    double[] all = channel.values(end - most, end);
    zeros = new Zeros(all, channel.season());
    zeros.hideStockOuts();
    values = Channel.withoutFirstHoles(all);
    units = Units.of(values);
  }

  /** Returns the history's row of each value, and then some further rows. */
  int[] rows(int... further) {
    return IntStream.concat(channel.rows(end - values.length, end), IntStream.of(further))
        .toArray();
  }

  /** Returns the values in a domain, less an effect there, with holes filled and faults mended. */
  double[] cleaned(Domain domain, double @Nullable [] effect) {
    double[] rest = effect == null && mended != null ? mended : mended(domain, effect);
    mended = effect == null ? rest : mended;
    if (domain == Domain.PLAIN) {
      return rest;
    }
    double offset = effect == null ? units.offset() : 0;
    double least = units.offset() > 0 ? units.offset() / 4 : units.least() / 100;
    var logarithms = new double[rest.length];
    for (int t = 0; t < rest.length; t++) {
      logarithms[t] = Math.log(Math.max(rest[t] + offset, least));
    }
    return logarithms;
  }

  /** A spike stands out among the values themselves, and may not among their logarithms. */
  private double[] mended(Domain domain, double @Nullable [] effect) {
    var rest = new double[values.length];
    for (int t = 0; t < rest.length; t++) {
      rest[t] = values[t] / units.size();
    }
    for (int t = 0; effect != null && t < rest.length; t++) {
      rest[t] =
          domain == Domain.PLAIN
              ? rest[t] - effect[t]
              : (rest[t] + units.offset()) / Math.exp(effect[t]);
    }
    new Mending(rest, channel.season(), channel.cycle()).run(units.isRare());
    return rest;
  }
}
