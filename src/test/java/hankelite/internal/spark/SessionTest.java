package hankelite.internal.spark;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.exec.LocalEngine;
import hankelite.internal.exec.Progress;
import org.junit.jupiter.api.Test;

final class SessionTest {
  @Test
  void compactDataThatFitsTheHeapStartsNoSpark() {
    try (var session = new Session(Progress.SILENT)) {
      session.expectCompactData(true);

      assertThat(session.engine(Runtime.getRuntime().maxMemory() / 12))
          .isInstanceOf(LocalEngine.class);
    }
  }
}
