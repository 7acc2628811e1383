package hankelite.bench;

import hankelite.bench.Rates.Contender;
import hankelite.internal.forecast.proposals.WindowSums;
import hankelite.internal.linalg.Matrix;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;

/** The speed of forecasts: their sums against {@code dsyrk}, M4, and ten times the ids. */
final class ForecastSpeed {
  private static final int LENGTH = 816;

  /** As many rows as ETTh1 has for training. */
  private static final int ROWS = 11_520;

  private ForecastSpeed() {}

  static void printSums() {
    double[] values = Matrix.gaussian(1, ROWS, new Random(0)).data();
    var explicit = new Matrix(ROWS - LENGTH + 1, LENGTH);
    for (int row = 0; row < explicit.rows(); row++) {
      System.arraycopy(values, row, explicit.data(), row * LENGTH, LENGTH);
    }
    Kernels.requireClose(gram(values), explicit.gram(), 1e-12);
    double[] rates =
        Rates.best(
            new Contender(() -> Kernels.work(explicit.rows(), () -> gram(values), () -> {}), 1),
            new Contender(() -> summing(values, explicit.rows()), 1),
            new Contender(() -> Kernels.dsyrk(explicit), 1));
    String detail = "%,.0f against %,.0f windows a second";
    Speed.row(
        "Sums of windows of 816 values, against `dsyrk`",
        "%.0f×",
        rates[1] / rates[2],
        detail,
        rates[1],
        rates[2]);
    Speed.row(
        "The same for one series alone, with the matrix laid out",
        "%.0f×",
        rates[0] / rates[2],
        detail,
        rates[0],
        rates[2]);
  }

  /** Adds one series after another to the same sums, as {@code dsyrk} does to its matrix. */
  private static Rates.Work summing(double[] values, int windows) {
    var sums = new WindowSums(LENGTH, LENGTH);
    return Kernels.work(windows, () -> sums.add(values, 0, values.length, 0, 1), () -> {});
  }

  private static Matrix gram(double[] values) {
    var sums = new WindowSums(LENGTH, LENGTH);
    sums.add(values, 0, values.length, 0, 1);
    return sums.gram();
  }

  static void printM4(Path data) throws IOException {
    Path table = ForecastAccuracy.writeM4(data, Launch.WORK);
    Path model = Launch.WORK.resolve("m4.json");
    double fit =
        Launch.hankelite(
            "fit forecast --input {} --model {} --until 0 " + ForecastAccuracy.M4_FLAGS,
            table,
            model);
    double predict =
        Launch.hankelite(
            "predict --model {} --input {} --every 48 --from 0 --output {}",
            model,
            table,
            Launch.WORK.resolve("m4-out.csv"));
    Speed.row(
        "Fitting and forecasting M4's 414 hourly series",
        "%.1f s",
        fit + predict,
        "%.1f s to fit and %.1f s to forecast",
        fit,
        predict);
  }

  static void printTenTimesTheIds() throws IOException {
    Launch.Usage few = fitAndForecast(10_000);
    Launch.Usage many = fitAndForecast(100_000);
    Speed.row(
        "Time to fit and forecast ten times the short ids, on Spark in 1 GiB",
        "%.1f×",
        many.seconds() / few.seconds(),
        "%.0f s and %d MiB at 10,000 ids; %.0f s and %d MiB at 100,000",
        few.seconds(),
        few.peakHeapMib(),
        many.seconds(),
        many.peakHeapMib());
  }

  /** Writes two weeks of hourly readings for each id. */
  static Path meters(int ids) throws IOException {
    Path table = Launch.WORK.resolve("meters.csv");
    var random = new Random(ids);
    try (var out = new PrintWriter(Files.newBufferedWriter(table))) {
      out.println("id,hour,y");
      for (int id = 0; id < ids; id++) {
        double size = Math.exp(3 + 2 * random.nextGaussian());
        double drift = 0;
        for (int hour = 0; hour < 14 * 24; hour++) {
          drift = 0.9 * drift + 0.03 * random.nextGaussian();
          out.println(
              id
                  + ","
                  + hour
                  + ","
                  + (float) (size * Math.exp(drift + 0.3 * Math.sin((hour + id) * Math.PI / 12))));
        }
      }
    }
    return table;
  }

  /** Writes three years of monthly sales for each id. */
  private static Path sales(int ids) throws IOException {
    Path table = Launch.WORK.resolve("sales.csv");
    var random = new Random(ids);
    LocalDate first = LocalDate.of(2023, 1, 1);
    try (var out = new PrintWriter(Files.newBufferedWriter(table))) {
      out.println("id,month,y");
      for (int id = 0; id < ids; id++) {
        double level = 3 + 2 * random.nextGaussian();
        for (int month = 0; month < 36; month++) {
          level += 0.03 * random.nextGaussian();
          double season = 0.3 * Math.sin((month + id) * Math.PI / 6);
          double sold = Math.exp(level + season + 0.1 * random.nextGaussian());
          out.println(id + "," + first.plusMonths(month) + "," + (float) sold);
        }
      }
    }
    return table;
  }

  private static Launch.Usage fitAndForecast(int ids) throws IOException {
    Path table = sales(ids);
    Path model = Launch.WORK.resolve("sales.json");
    Launch.Usage fit =
        Launch.measured(
            "1g",
            "fit forecast --input {} --id id --time month --outputs y --steps 6 --model {}",
            table,
            model);
    Launch.Usage predict =
        Launch.measured(
            "1g",
            "predict --model {} --input {} --output {}",
            model,
            table,
            Launch.WORK.resolve("sales-out.csv"));
    return new Launch.Usage(
        fit.seconds() + predict.seconds(), Math.max(fit.peakHeapMib(), predict.peakHeapMib()));
  }
}
