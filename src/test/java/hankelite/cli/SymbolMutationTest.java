package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.Mutations;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a file about symbols, a command gives a result or exits 3. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SymbolMutationTest {
  static final String SPLEARN =
      """
      {"automaton": {"nbL": 2, "nbS": 1, "type": "prefix",
        "initial": {"numpy.ndarray": {"values": [1.0], "dtype": "float64"}},
        "final": {"numpy.ndarray": {"values": [1.0], "dtype": "float64"}},
        "transitions": [{"numpy.ndarray": {"values": [[0.5]], "dtype": "float64"}},
          {"numpy.ndarray": {"values": [[0.25]], "dtype": "float64"}}]}}
      """;
  private static final String TARGET =
      """
      I: (state)
      (0) 1.0
      F: (state)
      (0) 0.25
      (1) 1.0
      S: (state,symbol)
      (0,0) 0.5
      (0,1) 0.5
      T: (state,symbol,state)
      (0,0,0) 1.0
      (0,1,1) 1.0
      """;
  private static final String STRINGS = "3 2\n2 0 1\n0\n3 1 1 0\n";
  private static final String IMPORT = "automaton import @mutant --output @out.json";
  private static final String PREDICT =
      "predict --model @mutant --input @strings --output @out.csv";
  private static final int ROUNDS = Integer.getInteger("rounds", 60);
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.E-]*");
  private static final List<String> EXTREMES =
      List.of("0", "-1", "2", "0.5", "1e-320", "1e99", "1e308", "999999999", "4294967297", "null");

  private final Workspace work;

  SymbolMutationTest(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @BeforeEach
  void fitAModel() throws IOException {
    work.write("strings", STRINGS);
    work.run("fit symbols --input @strings --model @m.json");
  }

  @Test
  void strings() throws IOException {
    mutateText(STRINGS, "fit symbols --input @mutant --model @out.json");
    mutateText(STRINGS, "predict --model @m.json --input @mutant --per-step --output @out.csv");
  }

  @Test
  void targetModels() throws IOException {
    mutateText(TARGET, IMPORT);
  }

  @Test
  void solutions() throws IOException {
    mutateText(
        "3\n0.5\n2.5e-1\n0.25\n",
        "evaluate --model @m.json --input @strings --solution @mutant --json");
  }

  @Test
  void scikitSplearnModels() throws IOException {
    mutateText(SPLEARN, IMPORT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PREDICT,
        "evaluate --model @mutant --input @strings",
        "inspect @mutant --dot",
        "automaton minimize @mutant --output @out.json"
      })
  void models(String command) throws IOException {
    mutateText(Files.readString(work.folder().resolve("m.json")), command);
  }

  /** The checksum is made right again, or nothing behind it would be tried. */
  @Test
  void statistics() throws IOException {
    work.run("stats symbols --input @strings --batch b --output @valid");
    byte[] valid = Files.readAllBytes(work.folder().resolve("valid"));
    check(
        "fit stats --input @mutant --model @out.json",
        random -> {
          ByteBuffer bytes = ByteBuffer.wrap(valid.clone());
          bytes.put(random.nextInt(valid.length), (byte) random.nextInt(256));
          var checksum = new CRC32C();
          checksum.update(bytes.array(), 0, valid.length - Integer.BYTES);
          return bytes.putInt(valid.length - Integer.BYTES, (int) checksum.getValue()).array();
        });
  }

  @Test
  void hugeClaimedSizesAreRefused() throws IOException {
    for (String text :
        List.of(
            TARGET + "(0,1,999999999) 0.0",
            TARGET + "(0,999999999,1) 0.0",
            SPLEARN.replace("\"nbS\": 1", "\"nbS\": 2000000000"))) {
      work.write("mutant", text);
      work.assertExits(3, IMPORT, "mutant", "limit");
    }
  }

  /** Half of the mutants stay well formed, with one number made extreme. */
  private void mutateText(String valid, String command) throws IOException {
    var numbers = NUMBER.matcher(valid).results().toList();
    check(
        command,
        random -> {
          if (random.nextBoolean()) {
            return Mutations.mutate(random, valid.getBytes(StandardCharsets.UTF_8));
          }
          var number = numbers.get(random.nextInt(numbers.size()));
          return new StringBuilder(valid)
              .replace(number.start(), number.end(), EXTREMES.get(random.nextInt(EXTREMES.size())))
              .toString()
              .getBytes(StandardCharsets.UTF_8);
        });
  }

  private void check(String command, Function<Random, byte[]> mutant) throws IOException {
    var random = new Random(command.hashCode());
    var exitCodes = new HashSet<Integer>();
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = mutant.apply(random);
      Files.write(work.folder().resolve("mutant"), bytes);
      Workspace.Result result = work.attempt(command);
      String context = new String(bytes, StandardCharsets.ISO_8859_1) + "\n" + result.err();
      assertThat(result.exitCode()).as("%s", context).isIn(0, 3);
      assertThat(result.err()).as("%s", context).doesNotContain("Out of memory");
      assertThat(result.out()).as("%s", context).doesNotContain("NaN");
      exitCodes.add(result.exitCode());
    }
    assertThat(exitCodes).containsExactlyInAnyOrder(0, 3);
  }
}
