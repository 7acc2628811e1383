package hankelite.bench;

import hankelite.internal.linalg.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Prints the table of docs/performance.md. The arguments are a folder of public data and a pattern.
 */
public final class Speed {
  private interface Part {
    void print() throws IOException;
  }

  private Speed() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    if (!Backend.best().name().equals("OpenBLAS")) {
      throw new IllegalStateException("The peers need OpenBLAS");
    }
    Files.createDirectories(Launch.WORK);
    var parts = new LinkedHashMap<String, Part>();
    parts.put("kernel-5-5", () -> KernelSpeed.print(5, 5, true));
    parts.put("kernel-3-7", () -> KernelSpeed.print(3, 7, false));
    parts.put("kernel-3-5", () -> KernelSpeed.print(3, 5, false));
    parts.put("cores", KernelSpeed::printTwoCores);
    parts.put("pass", PassSpeed::print);
    parts.put("parquet", JobSpeed::printFitFromParquet);
    parts.put("jsonl", JobSpeed::printFitFromJsonLines);
    parts.put("predict", JobSpeed::printPredict);
    parts.put("runner", RunnerSpeed::print);
    parts.put("small", JobSpeed::printSmallFiles);
    parts.put("prepare", JobSpeed::printPrepare);
    parts.put("scale-examples", JobSpeed::printTenTimesTheExamples);
    parts.put("scale-series", JobSpeed::printTenTimesTheSeries);
    parts.put("scale-detect", JobSpeed::printTenTimesTheAlarms);
    parts.put("scale-strings", JobSpeed::printTenTimesTheStrings);
    parts.put("partitions-examples", PartitionSpeed::printExamples);
    parts.put("partitions-series", PartitionSpeed::printSeries);
    parts.put("partitions-plant", PartitionSpeed::printPlant);
    parts.put("partitions-symbols", PartitionSpeed::printSymbols);
    parts.put("partitions-forecast", PartitionSpeed::printForecast);
    parts.put("wide", WideSpeed::print);
    parts.put("planner", JobSpeed::printPlanner);
    parts.put("jacobian", PlantSpeed::printJacobian);
    parts.put("plant-short", PlantSpeed::printShortRecord);
    parts.put("scale-plant", PlantSpeed::printTenTimesTheRows);
    parts.put("forecast-sums", ForecastSpeed::printSums);
    parts.put("forecast-ids", ForecastSpeed::printTenTimesTheIds);
    parts.put("stream-series", StreamHeap::printSeries);
    parts.put("stream-cases", StreamHeap::printCases);
    if (Files.isDirectory(data)) {
      parts.put("public", () -> JobSpeed.printPublicData(data));
      parts.put("plant-peer", () -> PlantSpeed.printAgainstReference(data));
      parts.put("cases-peer", () -> CaseSpeed.printAgainstReference(data));
      parts.put("scale-cases", () -> CaseSpeed.printTenTimesTheCases(data));
      parts.put("forecast-m4", () -> ForecastSpeed.printM4(data));
    } else {
      System.err.println("Leaving out the rows that need public data: " + data + " is absent.");
    }
    System.out.println("| Measure | Ratio | From |\n|---|---|---|");
    for (Map.Entry<String, Part> part : parts.entrySet()) {
      if (Pattern.compile(args[1]).matcher(part.getKey()).find()) {
        part.getValue().print();
      }
    }
  }

  static void row(String name, String format, double ratio, String detail, Object... values) {
    System.out.printf(
        Locale.ROOT,
        "| %s | " + format + " | %s |%n",
        name,
        ratio,
        String.format(Locale.ROOT, detail, values));
  }
}
