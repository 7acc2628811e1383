package hankelite.internal.symbols.alarm;

import hankelite.internal.quality.Threshold;
import hankelite.internal.symbols.alarm.PeerGroup.Peer;
import hankelite.model.SymbolModel.Alarm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a model keeps of normal cases. It scores a case by −log₁₀ of the share of them that are at
 * least as strange, so that a score above 2 comes once in a hundred.
 *
 * @param cases how many normal cases were scored
 * @param open by {@link #band}. The last also serves longer prefixes.
 */
public record NormalCases(long cases, UsualCounts counts, PeerGroup ended, List<PeerGroup> open)
    implements Threshold.Normal, Serializable {

  /** Prefixes get a group of their own while this many cases are so long. */
  private static final int LEAST_PEERS = 20;

  /** Returns 0 for a length of 1, 1 for 2, 2 for 3 and 4, 3 for 5 to 8, and so on. */
  public static int band(long length) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, length) - 1);
  }

  @Override
  public long count() {
    return cases;
  }

  /** A score is a share of the normal cases already. It is the highest if they are too few. */
  @Override
  public double exceededBy(double falseAlarms) {
    return -Math.log10(Math.max(falseAlarms, 1 / (cases + 1.0)));
  }

  /** Scores a case, and raises an alarm if that is above a threshold. */
  public Alarm alarm(CaseFeatures features, double threshold) {
    PeerGroup peers =
        features.ended ? ended : open.get(Math.min(open.size() - 1, band(features.length)));
    double score = peers.rarity(features) / Math.log(10);
    Event cause = peers.cause(features);
    return new Verdict(
        score, score > threshold, Optional.ofNullable(cause.symbol()), cause.position());
  }

  private record Verdict(double score, boolean raised, Optional<String> cause, long position)
      implements Alarm {}

  /** Collects the features of normal cases and of their prefixes, on one thread. */
  public static final class Builder {
    private final List<Peer> ended = new ArrayList<>();
    private final List<List<Peer>> open = new ArrayList<>();
    private long cases;

    public void add(CaseFeatures features, long copies) {
      if (features.ended) {
        ended.add(new Peer(features, copies));
        cases += copies;
        return;
      }
      while (open.size() <= band(features.length)) {
        open.add(new ArrayList<>());
      }
      open.get(band(features.length)).add(new Peer(features, copies));
    }

    public long cases() {
      return cases;
    }

    /** Returns the summary, or nothing unless a case had an event. */
    public Optional<NormalCases> build(UsualCounts counts) {
      var bands = new ArrayList<List<Peer>>();
      for (List<Peer> band : open) {
        if (bands.isEmpty() || band.stream().mapToLong(Peer::copies).sum() >= LEAST_PEERS) {
          bands.add(new ArrayList<>());
        }
        bands.get(bands.size() - 1).addAll(band);
      }
      return bands.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new NormalCases(
                  cases, counts, PeerGroup.of(ended), bands.stream().map(PeerGroup::of).toList()));
    }
  }
}
