package hankelite.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Small jobs that load the classes of most commands, for the launcher's class-data archive. */
record WarmUpJobs(Path folder) {

  /** Takes an empty folder to work in. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    var jobs = new WarmUpJobs(Path.of(args[0]));
    jobs.run("generate series --noise 0.01 --rows 200 --output @rows.csv");
    jobs.run("fit series --input @rows.csv --time t --inputs u --outputs y --model @model.json");
    jobs.run("detect --model @model.json --input @rows.csv --output @alarms.csv");
    jobs.run("fit forecast --input @rows.csv --time t --outputs y --steps 3 --model @ahead.json");
    jobs.run("predict --model @ahead.json --input @rows.csv --output @ahead.csv");
    jobs.run("generate series --rows 200 --output @rows");
    jobs.run("predict --model @ahead.json --input @rows --output @ahead");
    jobs.run("inspect @ahead.json --json");
    // Only now, since a master sends every job to Spark.
    System.setProperty("spark.master", "local");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    System.setProperty("spark.ui.enabled", "false");
    jobs.run("predict --model @model.json --input @rows --output @predicted");
    System.exit(0);
  }

  /** Runs a command, in which {@code @} begins the name of a file. */
  private void run(String command) {
    String[] words =
        Arrays.stream(command.split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
            .toArray(String[]::new);
    int code =
        Main.run(words, new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()));
    if (code != 0) {
      System.exit(code);
    }
  }
}
