package hankelite.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Prints the tables of docs/accuracy.md from a folder of public data; a pattern picks rows. */
public final class Accuracy {
  private Accuracy() {}

  public static void main(String[] args) throws IOException {
    Predicate<String> wanted = Pattern.compile(args.length > 1 ? args[1] : "").asPredicate();
    Path scratch = Files.createDirectories(Path.of("target/accuracy"));
    PlantAccuracy.print(Path.of(args[0]), scratch, wanted);
    new SeriesAccuracy(Path.of(args[0]), scratch).print(wanted);
    AlarmAccuracy.print(Path.of(args[0]), scratch, wanted);
    ForecastAccuracy.print(Path.of(args[0]), scratch, wanted);
    ExampleAccuracy.print(wanted);
    SymbolAccuracy.print(Path.of(args[0]), scratch, wanted);
    CaseAccuracy.print(Path.of(args[0]), scratch, wanted);
  }
}
