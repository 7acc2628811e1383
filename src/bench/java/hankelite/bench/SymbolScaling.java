package hankelite.bench;

import static hankelite.bench.InProcess.words;

import hankelite.local.ModelFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times {@code fit symbols} through the launcher, in a 2 GiB heap, on samples of one random
 * automaton. Run it from the project's root. Arguments, if any, are the numbers of strings.
 */
public final class SymbolScaling {
  private static final List<String> SIZES = List.of("1000000", "2000000", "5000000", "10000000");

  /** The heap after a collection, in a line of the JVM's log such as {@code 512M->87M(1963M)}. */
  private static final Pattern HEAP_KEPT = Pattern.compile("->(\\d+)M\\(");

  private SymbolScaling() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path scratch = Files.createDirectories(Path.of("target/scaling"));
    Path target = scratch.resolve("target.json");
    Path strings = scratch.resolve("strings.txt");
    Path model = scratch.resolve("model.json");
    Path log = scratch.resolve("gc.log");
    // The launcher builds what is missing, which must not be timed.
    launch(List.of("--version"), log);
    InProcess.run(words("generate automaton --states 10 --input-size 8 --output {}", target));
    System.out.println(
        "| Strings | Symbols | Seconds | Seconds per million symbols | Peak heap after collection,"
            + " MiB | L2 distance to the target |");
    System.out.println("|---|---|---|---|---|---|");
    for (String size : args.length > 0 ? List.of(args) : SIZES) {
      InProcess.run(words("automaton sample {} --count {} --output {}", target, size, strings));
      long start = System.nanoTime();
      launch(words("fit symbols --input {} --model {}", strings, model), log);
      double seconds = (System.nanoTime() - start) / 1e9;
      long symbols = ModelFiles.load(model).report().counts().get("symbols");
      System.out.printf(
          Locale.ROOT,
          "| %,d | %,d | %.1f | %.2f | %d | %.1e |%n",
          Long.parseLong(size),
          symbols,
          seconds,
          1e6 * seconds / symbols,
          HEAP_KEPT
              .matcher(Files.readString(log))
              .results()
              .mapToInt(heap -> Integer.parseInt(heap.group(1)))
              .max()
              .orElse(0),
          Double.parseDouble(InProcess.run(words("automaton distance {} {}", model, target))));
    }
    Files.delete(strings);
  }

  private static void launch(List<String> args, Path log) throws IOException, InterruptedException {
    var process =
        new ProcessBuilder(
                Stream.concat(Stream.of("submit-scripts/hankelite"), args.stream()).toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    process
        .environment()
        .put("HANKELITE_JAVA_OPTS", "-Xmx2g -Xlog:gc:file=" + log + "::filecount=0");
    if (process.start().waitFor() != 0) {
      throw new IllegalStateException(args + " failed");
    }
  }
}
