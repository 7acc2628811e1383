package hankelite.internal.series.window;

import static org.assertj.core.api.Assertions.assertThat;

import hankelite.internal.hankel.spectral.Rnn;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Run;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fast ways through a block of rows give exactly what the plain ones give. */
final class BlockSpeedupsTest {
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("hankelite.testing.Seeds#ten")
  void allWindowsAtOnceEqualOneAtATime(long seed) {
    var random = new Random(seed);
    int size = 601;
    var numbers = new double[4][];
    Arrays.setAll(numbers, c -> random.doubles(size).toArray());
    numbers[0][300] = Double.NaN;
    var columns =
        new SeriesColumns(
            List.of("y", "z"),
            List.of("u"),
            List.of("v"),
            null,
            null,
            List.of(),
            1 + random.nextInt(3),
            Map.of(),
            List.of());
    var rows =
        new RowBlock(
            new long[size], new String[0], new double[0], numbers, new String[0][], Cells.NONE);
    var stretch =
        new EncodedRows(
            rows.numbered(0, 0), SeriesCode.raw(new SeriesLayout(columns, List.of()), 0));
    Rnn model = Rnn.random(3, 5, 2, random);
    int window = 1 + random.nextInt(4);

    Run fast =
        new WindowRunner(new WindowModel(model, window), Runner.Mode.ONE_STEP, false).next(stretch);

    // With no blank output, a forecast feeds nothing back, but still runs row by row.
    Run plain =
        new WindowRunner(new WindowModel(model, window), Runner.Mode.FORECAST, false).next(stretch);
    assertThat(fast.predicts(size - 1)).isTrue();
    assertThat(fast.values()[0]).containsExactly(plain.values()[0]);
    assertThat(fast.values()[1]).containsExactly(plain.values()[1]);
  }

  @Test
  void carriedCellsSurviveSerialization() throws Exception {
    Instant early = Instant.parse("1969-12-31T23:59:59.000001Z");
    Object[][] cells = {
      {
        -0.0,
        1L << 60,
        -7,
        -1.5f,
        "",
        Timestamp.from(early),
        LocalDateTime.parse("0001-01-01T00:00"),
        BigDecimal.TEN
      },
      new Object[8],
      {
        Double.NaN,
        -1L,
        0,
        2f,
        "é,x",
        null,
        LocalDateTime.parse("9999-12-31T23:59:59.999999"),
        "mixed"
      }
    };
    var block =
        new RowBlock(
            new long[] {4, 5, 6},
            new String[0],
            new double[0],
            new double[0][],
            new String[0][],
            Cells.of(cells.length, cells[0].length, (row, column) -> cells[row][column]));
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(block);
    }

    var back =
        (RowBlock)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    for (int row = 0; row < cells.length; row++) {
      assertThat(back.cells().row(row, 0)).isEqualTo(cells[row]);
    }
    assertThat(back.positions()).containsExactly(4, 5, 6);
  }
}
