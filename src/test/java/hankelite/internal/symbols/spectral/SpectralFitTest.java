package hankelite.internal.symbols.spectral;

import static hankelite.testing.Automata.ABC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hankelite.FitOptions.Statistic;
import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.SvdMethod;
import hankelite.internal.symbols.model.Alphabet;
import hankelite.internal.symbols.model.Corpus;
import hankelite.internal.symbols.model.StringCounts;
import hankelite.internal.symbols.model.TallyFold;
import hankelite.testing.Automata;
import hankelite.testing.FoldContract;
import hankelite.testing.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SpectralFitTest {
  private static final Corpus STRINGS =
      StringCounts.of(Automata.sample(Automata.probabilistic(new Random(0), 4, ABC, 0.2), 400, 0))
          .corpus(new Alphabet(ABC), StringCounts.Count::total);
  private static final Partitioned<Corpus> DATA = new LocalEngine().distribute(STRINGS.split(5));

  @ParameterizedTest
  @CsvSource({"24, 0.9512, 0.9171, 0.8756", "39, 0.9530, 0.8496, 0.7375"})
  void singularValuesMatchAnIndependentImplementation(
      int problem, double first, double second, double third) throws IOException {
    List<List<String>> strings =
        Files.readAllLines(PublicData.file("pautomac/" + problem + ".pautomac.train")).stream()
            .skip(1)
            .map(Automata::words)
            .map(line -> line.subList(1, line.size()))
            .toList();
    StringCounts counts = StringCounts.of(strings);
    var alphabet =
        new Alphabet(
            counts.symbols().stream().sorted(Comparator.comparing(Integer::valueOf)).toList());
    var data =
        new LocalEngine().distribute(counts.corpus(alphabet, StringCounts.Count::total).split(3));
    var basis = HankelBasis.select(data, alphabet.size(), Statistic.SUBSTRING, 300);
    assertThat(
            Arrays.copyOf(
                SpectralFit.of(data, basis, 100, SvdMethod.LOCAL).orElseThrow().singularValues(),
                3))
        .containsExactly(new double[] {first, second, third}, within(1e-4));
  }

  @Test
  void theBasisHoldsTheMostFrequentSubstrings() {
    var counts = new HashMap<List<Integer>, Double>();
    STRINGS.forEach(
        (string, weight) -> {
          List<Integer> symbols = Arrays.stream(string).boxed().toList();
          for (int from = 0; from < string.length; from++) {
            for (int to = from + 1; to <= string.length; to++) {
              counts.merge(symbols.subList(from, to), weight, Double::sum);
            }
          }
        });
    double cut = counts.values().stream().sorted(Comparator.reverseOrder()).toList().get(38);
    Trie trie = FrequentSubstrings.select(DATA, 3, BasisRule.SUBSTRING, 40);
    assertThat(trie.size()).isEqualTo(40);
    counts.forEach(
        (substring, count) -> {
          int[] string = substring.stream().mapToInt(symbol -> symbol).toArray();
          if (count != cut) {
            assertThat(trie.exact(string)[string.length] != Trie.ABSENT)
                .as("%s", substring)
                .isEqualTo(count > cut);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(Statistic.class)
  void countingAndProjectingKeepTheFoldContract(Statistic statistic) {
    var basis = HankelBasis.select(DATA, 3, statistic, 30);
    FoldContract.check(
        STRINGS.split(9),
        new TallyFold(basis::count, 900),
        (split, whole) -> {
          assertThat(split.keys()).isEqualTo(whole.keys());
          whole.forEach((key, sum) -> assertThat(split.get(key)).isEqualTo(sum));
        });
    var random = new Random(0);
    FoldContract.check(
        STRINGS.split(9),
        new Projection(basis, Matrix.gaussian(30, 2, random), Matrix.gaussian(30, 2, random)),
        (split, whole) -> {
          assertThat(split.strings).isEqualTo(400);
          assertThat(split.start).containsExactly(whole.start, within(1e-9));
          assertThat(Matrix.of(split.moves).data())
              .containsExactly(Matrix.of(whole.moves).data(), within(1e-9));
          assertThat(Matrix.of(split.outcomes).data())
              .containsExactly(Matrix.of(whole.outcomes).data(), within(1e-9));
        });
  }
}
