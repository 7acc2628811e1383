package hankelite.internal.symbols.alarm;

import hankelite.internal.quality.NormalScores;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The normal cases that a case is compared with: those that ended, or prefixes of about one length.
 * The rarities of a case's features are added, as in Fisher's method. The features are not
 * independent, so that sum is ranked among the normal sums in turn.
 *
 * @param features a tail for each kind of feature
 * @param countsWeight what the rarity of the counts is multiplied by
 */
record PeerGroup(List<Tail> features, Tail sums, double countsWeight) implements Serializable {
  /** Where about this share of normal cases or more have new counts, new counts say little. */
  private static final double OFTEN_NEW = 0.05;

  /** Surprises that differ by less than this many nats are alike, and so are counts, in events. */
  private static final double RESOLUTION = 0.1;

  private static final double SUM_RESOLUTION = 0.2;
  private static final int PARTS = 5;

  /** The features of a normal case that the model was not fitted on, and how often it occurred. */
  record Peer(CaseFeatures features, long copies) {}

  /** Summarizes at least one peer. */
  static PeerGroup of(List<Peer> peers) {
    var sums = new NormalScores();
    long total = peers.stream().mapToLong(Peer::copies).sum();
    double weight = countsWeight(peers, total);
    List<Tail> all = tails(peers, i -> peers.get(i).copies);
    // A peer never lies past a tail that it helped to make, whereas a new case can.
    for (int p = 0; p < PARTS; p++) {
      int part = p;
      IntToLongFunction inside = i -> (peers.get(i).copies + (i + part) % PARTS) / PARTS;
      boolean alone = IntStream.range(0, peers.size()).mapToLong(inside).sum() == total;
      List<Tail> others =
          alone ? all : tails(peers, i -> peers.get(i).copies - inside.applyAsLong(i));
      for (int i = 0; i < peers.size(); i++) {
        sums.add(sum(others, peers.get(i).features, weight), inside.applyAsLong(i));
      }
    }
    return new PeerGroup(all, Tail.of(sums, SUM_RESOLUTION), weight);
  }

  /**
   * The three signs of surprise mostly rise together. Where normal cases repeat their counts, those
   * weigh as much as all three. Where they vary, they would only drown the others.
   */
  private static double countsWeight(List<Peer> peers, long total) {
    long novel =
        peers.stream()
            .filter(peer -> peer.features.values[CaseFeatures.COUNTS] > 0)
            .mapToLong(Peer::copies)
            .sum();
    return 1 + 2 * StrictMath.exp(-novel / (OFTEN_NEW * total));
  }

  private static List<Tail> tails(List<Peer> peers, IntToLongFunction copies) {
    double steps =
        peers.stream().mapToDouble(peer -> peer.features.length + 1).average().orElseThrow();
    return IntStream.range(0, CaseFeatures.KINDS)
        .mapToObj(
            kind -> {
              var values = new NormalScores();
              for (int i = 0; i < peers.size(); i++) {
                values.add(peers.get(i).features.values[kind], copies.applyAsLong(i));
              }
              boolean perStep = kind == CaseFeatures.MEAN || kind == CaseFeatures.COUNTS;
              return Tail.of(values, perStep ? RESOLUTION / steps : RESOLUTION);
            })
        .toList();
  }

  private static double sum(List<Tail> tails, CaseFeatures of, double countsWeight) {
    double sum = 0;
    for (int kind = 0; kind < CaseFeatures.KINDS; kind++) {
      double weight = kind == CaseFeatures.COUNTS ? countsWeight : 1;
      sum += weight * tails.get(kind).cautiousRarity(of.values[kind]);
    }
    return sum;
  }

  /** Returns −ln of the share of these normal cases that are at least as strange. */
  double rarity(CaseFeatures of) {
    return sums.rarity(sum(features, of, countsWeight));
  }

  /** Returns the event behind the rarest sign. The mean points at none, so it has no say. */
  Event cause(CaseFeatures of) {
    return of.cause(
        IntStream.of(CaseFeatures.WORST, CaseFeatures.STRETCH, CaseFeatures.COUNTS)
            .reduce((a, b) -> rarity(of, b) > rarity(of, a) ? b : a)
            .orElseThrow());
  }

  private double rarity(CaseFeatures of, int kind) {
    return features.get(kind).rarity(of.values[kind]);
  }
}
