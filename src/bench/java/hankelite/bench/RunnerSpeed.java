package hankelite.bench;

import hankelite.bench.Rates.Contender;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.Runner;
import hankelite.local.ModelFiles;
import hankelite.local.SeriesRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The runner that takes one row at a time, against the kernel of batch {@code predict}. */
final class RunnerSpeed {
  private static final String[] NO_LEVELS = {};

  private RunnerSpeed() {}

  /** Both take the demo's model over its own rows, which are parsed already. */
  static void print() throws IOException {
    Path table = Launch.WORK.resolve("demo.csv");
    Path file = Launch.WORK.resolve("demo.json");
    InProcess.run(InProcess.words("generate series --noise 0.01 --output {}", table));
    InProcess.run(
        InProcess.words(
            "fit series --time t --inputs u --outputs y --input {} --model {}", table, file));
    var model = (FittedSeries) ModelFiles.load(file);
    double[][] rows =
        Files.readAllLines(table).stream()
            .skip(1)
            .limit(RowBlock.ROWS)
            .map(line -> Arrays.stream(line.split(",")).skip(1).mapToDouble(Double::parseDouble))
            .map(values -> values.toArray())
            .toArray(double[][]::new);
    RowBlock block =
        new RowBlock(
                LongStream.range(0, rows.length).toArray(),
                new String[0],
                Arrays.stream(Vectors.range(rows.length)).asDoubleStream().toArray(),
                Matrix.of(rows).transpose().toRows(),
                new String[0][],
                Cells.NONE)
            .numbered(0, 0);
    var runner = SeriesRunner.of(model, 0.01);
    Runner batch = model.dynamics().runner(Runner.Mode.ONE_STEP);
    double[] rates =
        Rates.best(
            new Contender(() -> Kernels.work(rows.length, () -> follow(runner, rows), () -> {}), 1),
            new Contender(
                () ->
                    Kernels.work(
                        rows.length,
                        () -> batch.next(new EncodedRows(block, model.code())),
                        () -> {}),
                1));
    if (Double.isNaN(runner.score())) {
      throw new IllegalStateException("The runner scored nothing");
    }
    Speed.row(
        "Scoring a row at a time with the demo's model, against the kernel of `predict`",
        "%.2f×",
        rates[0] / rates[1],
        "%,.0f against %,.0f rows a second on one core; %d states, window %d",
        rates[0],
        rates[1],
        model.states(),
        model.window());
  }

  private static void follow(SeriesRunner runner, double[][] rows) {
    runner.reset();
    for (int row = 0; row < rows.length; row++) {
      runner.read(row, rows[row], NO_LEVELS);
    }
  }
}
