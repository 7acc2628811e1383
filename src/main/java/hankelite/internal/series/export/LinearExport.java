package hankelite.internal.series.export;

import hankelite.internal.series.model.FittedSeries;
import hankelite.internal.store.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The file of {@code export --format linear}. */
public final class LinearExport {
  private LinearExport() {}

  /** Returns the matrices at the steady state of the given inputs, and of the others' means. */
  public static String json(FittedSeries model, Map<String, String> given, Consumer<String> warn) {
    OperatingPoint at = OperatingPoint.of(model.code(), given);
    at.warnings(model.ranges()).forEach(warn);
    if (at.names().isEmpty()) {
      warn.accept("The model has no numeric input, so B and D have no columns.");
    }
    LinearPlant plant = LinearPlant.of(model, at);
    plant.warnings(model).forEach(warn);
    var json = new LinkedHashMap<String, Object>();
    json.put("A", plant.a().toRows());
    json.put("B", plant.b().toRows());
    json.put("C", plant.c().toRows());
    json.put("D", plant.d().toRows());
    json.put("dt", model.code().step() > 0 ? model.code().step() : 1.0);
    json.put("inputs", at.names());
    json.put("outputs", model.outputs());
    json.put("input_offset", at.values());
    json.put("output_offset", plant.steadyOutputs());
    return Json.text(json) + "\n";
  }
}
