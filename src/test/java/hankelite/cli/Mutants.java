package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.testing.Mutations;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Runs a command on damaged copies of a file, named {@code @mutant}. Each gives a result or exits
 * 3.
 */
record Mutants(Workspace work) {
  private static final int ROUNDS = Integer.getInteger("rounds", 60);
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.E-]*");
  private static final List<String> EXTREMES =
      List.of("0", "-1", "2", "0.5", "1e-320", "1e99", "1e308", "999999999", "4294967297", "null");

  /** Half of the mutants stay well formed, with one number made extreme. */
  void ofText(String valid, String command) throws IOException {
    check(command, random -> mutate(random, valid));
  }

  static byte[] mutate(Random random, String valid) {
    if (random.nextBoolean()) {
      return Mutations.mutate(random, valid.getBytes(StandardCharsets.UTF_8));
    }
    var numbers = NUMBER.matcher(valid).results().toList();
    var number = numbers.get(random.nextInt(numbers.size()));
    return new StringBuilder(valid)
        .replace(number.start(), number.end(), EXTREMES.get(random.nextInt(EXTREMES.size())))
        .toString()
        .getBytes(StandardCharsets.UTF_8);
  }

  void check(String command, Function<Random, byte[]> mutant) throws IOException {
    var random = new Random(command.hashCode());
    var exitCodes = new HashSet<Integer>();
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = mutant.apply(random);
      Files.write(work.folder().resolve("mutant"), bytes);
      Workspace.Result result = work.attempt(command);
      String context = new String(bytes, StandardCharsets.ISO_8859_1) + "\n" + result.err();
      // Extreme weights make a well-formed model whose run diverges, which has its own exit code.
      if (result.exitCode() == 4 && result.err().matches("(?s).*(diverged|overflowed).*")) {
        continue;
      }
      assertThat(result.exitCode()).as("%s", context).isIn(0, 3);
      assertThat(result.err()).as("%s", context).doesNotContain("Out of memory");
      assertThat(result.out()).as("%s", context).doesNotContain("NaN");
      exitCodes.add(result.exitCode());
    }
    assertThat(exitCodes).containsExactlyInAnyOrder(0, 3);
  }
}
