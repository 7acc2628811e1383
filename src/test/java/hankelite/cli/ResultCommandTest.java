package hankelite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ResultCommandTest {
  private record Ended(int code, String out, String err) {}

  @TempDir Path folder;

  private static Ended run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Ended(code, out.toString(), err.toString());
  }

  @Test
  void endsAsTheJobDid() {
    String file = folder.resolve("result.json").toString();
    for (String flag : List.of("--help", "--no-such-flag")) {
      Ended job = run("publish", flag, "--result-file", file);

      assertThat(job.out + job.err).isNotEmpty();
      assertThat(run("result", file, "--remove")).isEqualTo(job);
      assertThat(Path.of(file)).doesNotExist();
    }
  }

  @Test
  void noResultOrAnotherRunsIsAFailure() {
    String file = folder.resolve("result.json").toString();
    assertThat(run("result", file).code).isEqualTo(1);

    assertThat(run("publish", "--help", "--result-file", file).code).isZero();
    Ended stale = run("result", file, "--run", "7");

    assertThat(stale.code).isEqualTo(1);
    assertThat(stale.err).contains("no result at " + file);
  }

  @Test
  void credentialsInAUriAreRefusedWithoutBeingShown() {
    Ended refused = run("result", "s3a://id:se/cret@bucket/result.json");

    assertThat(refused.code).isEqualTo(3);
    assertThat(refused.err).contains("s3a://***@bucket", "settings").doesNotContain("cret@");
  }
}
