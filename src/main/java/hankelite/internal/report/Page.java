package hankelite.internal.report;

import hankelite.FitReport;
import hankelite.model.FittedModel;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report: one HTML page that needs no other file, and stays under 2 MB. */
public final class Page {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  // The policy lets only our own script run, and lets nothing be fetched.
  private static final String TEMPLATE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%1$s'">
      <title>%2$s: Hankelite report</title>
      <style>%3$s</style>
      </head>
      <body>
      <main>
      <header><h1>%4$s</h1><p>Hankelite report on %2$s</p></header>
      <noscript><p>The charts need JavaScript.</p></noscript>
      %5$s
      </main>
      <script>%6$s</script>
      </body>
      </html>
      """;

  private Page() {}

  /** Returns the report on a model alone. {@code file} is what to call it. */
  public static String of(FittedModel model, String file, Html sections) {
    return page(model, file, VerdictSection.of(model), sections, Map.of(), List.of());
  }

  /** Returns the report on a model and how it did on the data that {@code source} names. */
  public static String of(FittedModel model, String file, Measurement measured, String source) {
    return page(
        model,
        file,
        Html.join(Stream.of(measured.urgent(), VerdictSection.of(measured.evaluation(), source))),
        measured.sections(),
        measured.evaluation().figures(),
        measured.warnings());
  }

  private static String page(
      FittedModel model,
      String file,
      Html opening,
      Html results,
      Map<String, Object> figures,
      List<String> inputWarnings) {
    FitReport report = model.report();
    Html body =
        Html.join(
            Stream.of(
                opening,
                FitSections.warnings(inputWarnings, report.warnings()),
                results,
                Html.pair(SizeSection.of(model), FitSections.candidates(report)),
                Html.pair(FitSections.data(report, figures), FitSections.settings(report))));
    Html script =
        Html.of(
            "/*\n%s*/\n%s\n%s",
            Html.resource(UPLOT + "LICENSE"),
            Html.resource(UPLOT + "dist/uPlot.iife.min.js"),
            Html.resource("report.js"));
    return Html.of(
            TEMPLATE,
            digest(script),
            file,
            Html.join(
                Stream.of(
                    Html.resource(UPLOT + "dist/uPlot.min.css"), Html.resource("report.css"))),
            SizeSection.title(model),
            body,
            script)
        .toString();
  }

  private static String digest(Html script) {
    // A browser hashes the script after it has turned every line ending into a line feed.
    byte[] bytes = script.toString().replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8);
    try {
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }
}
