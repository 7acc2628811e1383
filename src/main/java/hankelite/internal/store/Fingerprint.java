package hankelite.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The checksum by which a saved state knows its model of series. Runners' states and checkpoints
 * hold it, so it must never change: it covers the model's file as format version 2 had it, whatever
 * fields have come since. Those of version 2 hold the weights, which tell any two fits apart.
 */
final class Fingerprint {
  private static final int VERSION = 2;

  /**
   * The fields that count within each object, under its own name. Any other object counts whole.
   */
  private static final Map<String, String> FIELDS =
      Map.ofEntries(
          Map.entry(
              "",
              "format version kind states window reading report columns levels timeStep dated"
                  + " encoding weights drift networks linear ranges below above alarms"),
          Map.entry(
              "reading",
              "delimiter decimalComma thousandsComma missing noHeader encoding dateOrder timeUnit"
                  + " timeFormat zone maxGap skipRows rules"),
          Map.entry(
              "report",
              "settings counts singularValues metric heldOut candidates convergence warnings"),
          Map.entry("candidates", "description states score chosen"),
          Map.entry("convergence", "method iterations residual converged"),
          Map.entry("columns", "outputs inputs past id time categories horizon powers phases"),
          Map.entry("encoding", "constant offset map"),
          Map.entry("weights", "initial transitions output"),
          Map.entry("networks", "states noise M W V"),
          Map.entry("ranges", "high low"),
          Map.entry("alarms", "precision theoretical scores counts"));

  private Fingerprint() {}

  static long of(Map<String, Object> file) {
    ObjectNode tree = Json.MAPPER.valueToTree(file);
    prune("", tree.put("version", VERSION));
    var checksum = new CRC32();
    checksum.update((Json.text(tree) + "\n").getBytes(StandardCharsets.UTF_8));
    return checksum.getValue();
  }

  private static void prune(String name, JsonNode value) {
    String known = FIELDS.get(name);
    if (known != null && value instanceof ObjectNode object) {
      object.retain(List.of(known.split(" ")));
      object.fieldNames().forEachRemaining(field -> prune(field, object.get(field)));
    } else if (known != null) {
      value.forEach(item -> prune(name, item));
    }
  }
}
