package hankelite.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class in a process of its own, with the heap under which limits are promised to hold. */
public final class SmallHeap {
  private SmallHeap() {}

  /** Returns the lines that the class's {@code main} prints. */
  public static List<String> run(Class<?> main, List<String> arguments) throws IOException {
    var command = new ArrayList<>(command(main));
    command.addAll(arguments);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .start()
        .inputReader()
        .lines()
        .toList();
  }

  /** Returns the words that start the class. */
  public static List<String> command(Class<?> main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@conf/jvm.options",
        "-Xmx512m",
        "-Dlog4j2.configurationFile=conf/log4j2.properties",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }
}
