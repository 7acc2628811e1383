package hankelite.internal.symbols.alarm;

import hankelite.internal.schema.Omissible;
import hankelite.internal.store.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model keeps of normal cases, inside its file.
 *
 * @param power absent in format version 2, where it is 1, as a group's {@code countsWeight} is
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NormalCasesJson(
    long cases, int[][] counts, @Omissible @Nullable Double power, Tails ended, List<Tails> open) {
  private static final int MAX_WEIGHT = 100;

  /** A group's tails, in the order of {@link CaseFeatures}, and then that of their sum. */
  record Tails(
      Tail worst,
      Tail stretch,
      Tail mean,
      Tail counts,
      Tail sum,
      @Omissible @Nullable Double countsWeight) {
    static Tails of(PeerGroup peers) {
      List<Tail> features = peers.features();
      return new Tails(
          features.get(0),
          features.get(1),
          features.get(2),
          features.get(3),
          peers.sums(),
          unlessOne(peers.countsWeight()));
    }

    PeerGroup group() {
      return new PeerGroup(
          List.of(worst, stretch, mean, counts),
          sum,
          Objects.requireNonNullElse(countsWeight, 1.0));
    }
  }

  public static NormalCasesJson of(NormalCases normal) {
    List<Tails> open = normal.open().stream().map(Tails::of).toList();
    return new NormalCasesJson(
        normal.cases(),
        normal.counts().rows(),
        unlessOne(normal.counts().power()),
        Tails.of(normal.ended()),
        open);
  }

  /** Reads those of a model with so many symbols. */
  public static NormalCases read(JsonValue json, int symbols) {
    NormalCasesJson kept = json.as(NormalCasesJson.class);
    json.get("cases").require(kept.cases > 0 && kept.cases < Long.MAX_VALUE, "a positive count");
    json.get("counts")
        .require(
            Arrays.stream(kept.counts).allMatch(row -> isRow(row, symbols)),
            "rows of rising numbers of symbols, each followed by its count");
    json.get("open").require(!kept.open.isEmpty(), "a list of at least one group");
    double power = Objects.requireNonNullElse(kept.power, 1.0);
    json.get("power").require(power > 0 && power <= 1, "above 0 and at most 1");
    List<PeerGroup> open = kept.open.stream().map(Tails::group).toList();
    json.require(
        Stream.concat(open.stream(), Stream.of(kept.ended.group()))
            .allMatch(group -> group.countsWeight() > 0 && group.countsWeight() <= MAX_WEIGHT),
        "made of groups whose countsWeight is above 0 and at most " + MAX_WEIGHT);
    return new NormalCases(
        kept.cases, new UsualCounts(kept.counts, power), kept.ended.group(), open);
  }

  private static @Nullable Double unlessOne(double value) {
    return value == 1 ? null : value;
  }

  private static boolean isRow(int[] row, int symbols) {
    return row.length % 2 == 0
        && IntStream.iterate(0, i -> i < row.length, i -> i + 2)
            .allMatch(
                i -> row[i] > (i == 0 ? -1 : row[i - 2]) && row[i] <= symbols && row[i + 1] >= 0);
  }
}
