package hankelite.internal.io.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Joined;
import hankelite.internal.io.follow.Follower.Refused;
import hankelite.internal.io.follow.Follower.Scored;
import hankelite.internal.io.follow.LiveModel;
import hankelite.internal.io.follow.Roles;
import hankelite.internal.io.text.DelimitedRows;
import hankelite.internal.io.text.Layout;
import hankelite.internal.io.text.Lines.Line;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.time.Moment;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OpenIdsTest {
  private static final Roles ROLES = new Roles(List.of(), "id", "t", ReadOptions.DEFAULT);

  /** Answers a row with how many rows its id has had, in a state of 10,000 bytes. */
  private record Counting(Roles roles, double step) implements LiveModel {
    @Override
    public Track track(Consumer<String> warn) {
      return new Track() {
        private byte count;

        @Override
        public void start(String id, @Nullable Memory memory) {
          count = memory == null ? 0 : memory.state()[0];
        }

        @Override
        public Object[] next(Cursor row, Moment time) {
          return new Object[] {++count};
        }

        @Override
        public Object @Nullable [] end() {
          return null;
        }

        @Override
        public Memory memory() {
          var state = new byte[10_000];
          state[0] = count;
          return new Memory(state, List.of());
        }
      };
    }
  }

  private final List<String> warnings = new ArrayList<>();

  /** Returns each row's count, or why it was refused. */
  private List<String> answers(long maxBytes, List<String> table) {
    var in = new ByteArrayInputStream(("id,t\n" + String.join("\n", table)).getBytes(UTF_8));
    var lines = new PipedLines(in, UTF_8, new PrintWriter(Writer.nullWriter()));
    Layout layout = Layout.of("", List.of(new Line(0, "id,t")), ROLES.reading(), ROLES.names());
    var rows = new DelimitedRows(layout, new int[] {0, 1}, lines);
    Cursor row = Cursor.on(rows, Joined.of(layout.names(), ROLES.names()));
    var ids = new OpenIds(new Counting(ROLES, 1), maxBytes, warnings::add);
    var answers = new ArrayList<String>();
    while (lines.next()) {
      if (rows.readLine()) {
        var answer = ids.answer(row);
        answers.add(
            String.valueOf(
                answer instanceof Scored scored ? scored.cells()[0] : ((Refused) answer).reason()));
      }
    }
    return answers;
  }

  @Test
  void theLongestSilentIdIsForgottenOnceMemoryIsFull() {
    assertThat(answers(25_000, List.of("a,1", "b,1", "c,1", "a,2", "d,1", "a,3", "b,2")))
        .containsExactly("1", "1", "1", "2", "1", "3", "1");
    assertThat(warnings).singleElement().asString().contains("line 6", "longest silent");
  }

  @Test
  void lateRowsAreCountedForEachIdAndRestartThatOneAlone() {
    var table = new ArrayList<String>();
    for (int t = 0; t < 10; t++) {
      table.add("a," + (500 + t));
    }
    for (int t = 0; t < 102; t++) {
      table.addAll(List.of("a," + t, "b," + t));
    }

    List<String> answers = answers(1 << 20, table);

    assertThat(answers).filteredOn("LATE"::equals).hasSize(100);
    assertThat(answers).endsWith("LATE", "100", "1", "101", "2", "102");
    assertThat(warnings).singleElement().asString().contains("starts again");
  }
}
