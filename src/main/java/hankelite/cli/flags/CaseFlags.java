package hankelite.cli.flags;

import hankelite.CaseOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that say what a fit of symbols learns from, besides the order of events. */
public final class CaseFlags {
  @Option(
      names = "--durations",
      description = "In fit: learn from the times of events too. It needs --time, or an XES log.")
  private boolean durations;

  @Option(
      names = "--inputs",
      paramLabel = "COLS",
      description = "In fit: attributes of events or of cases to learn from. No others are read.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--end",
      paramLabel = "SYMBOL,...",
      description = "The symbols that close a case. Other cases are still open.")
  private List<String> ends = new ArrayList<>();

  /** Returns them as they were typed. Only the data can tell which commas are part of a name. */
  public CaseOptions options() {
    return new CaseOptions(durations, inputs, ends);
  }
}
