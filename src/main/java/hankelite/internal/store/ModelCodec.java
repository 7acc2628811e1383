package hankelite.internal.store;

import hankelite.HankeliteException;
import hankelite.model.FittedModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The model file: one JSON object that states its format, version and kind. */
public final class ModelCodec {
  private static final String FORMAT = "hankelite model";
  private static final int VERSION = 3;

  private final List<? extends Codec<?>> kinds;

  public ModelCodec(List<? extends Codec<?>> kinds) {
    this.kinds = kinds;
  }

  public void write(FittedModel model, OutputStream out) throws IOException {
    out.write((Json.text(fields(model)) + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** Returns a checksum of a model of series, which is the same in every process and release. */
  public long fingerprint(FittedModel model) {
    return Fingerprint.of(fields(model));
  }

  private Map<String, Object> fields(FittedModel model) {
    Map<String, Object> json = envelope(model);
    json.putAll(codecOf(model).write(model));
    return json;
  }

  /** Returns what a model is and how it was made, without its weights. */
  public Map<String, Object> describe(FittedModel model) {
    Map<String, Object> json = envelope(model);
    json.putAll(codecOf(model).describe(model));
    json.put("report", model.report());
    return json;
  }

  /** Returns a model's own entry in the list of kinds. */
  @SuppressWarnings("unchecked") // Only one class of model has each name.
  public Codec<FittedModel> codecOf(FittedModel model) {
    return (Codec<FittedModel>)
        kinds.stream().filter(kind -> kind.name().equals(model.kind())).findFirst().orElseThrow();
  }

  /** Returns the codec of the kind that a file states. */
  Codec<?> codecOf(JsonValue json) {
    List<String> names = kinds.stream().map(Codec::name).toList();
    int place = names.indexOf(json.get("kind").as(String.class));
    json.get("kind").require(place >= 0, "one of " + String.join(", ", names));
    return kinds.get(place);
  }

  private static Map<String, Object> envelope(FittedModel model) {
    var json = new LinkedHashMap<String, Object>();
    json.put("format", FORMAT);
    json.put("version", VERSION);
    json.put("kind", model.kind());
    json.put("states", model.states());
    return json;
  }

  /** Reads a model, refusing under the given file name whatever is not a whole one. */
  public FittedModel read(InputStream in, String file) throws IOException {
    JsonValue json = Json.read(in, file);
    Optional<String> format = json.optional("format").map(name -> name.as(String.class));
    json.get("format").require(format.equals(Optional.of(FORMAT)), "'" + FORMAT + "'");
    requireVersion(file, json.get("version").integer(1, Integer.MAX_VALUE), VERSION);
    FittedModel model = codecOf(json).read(json);
    json.get("states")
        .require(
            json.get("states").as(long.class) == model.states(),
            "the size of the weights, " + model.states());
    return model;
  }

  static void requireVersion(String file, int found, int known) {
    if (found > known) {
      throw HankeliteException.badData(
          "%s has format version %d, and this release reads up to %d. Use a newer Hankelite.",
          file, found, known);
    }
  }
}
