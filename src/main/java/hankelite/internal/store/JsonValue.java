package hankelite.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import hankelite.HankeliteException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A place in a JSON document. Reading it as the wrong type is refused with the file and path. */
public final class JsonValue {
  private final JsonNode node;
  private final String file;
  private final String path;

  JsonValue(JsonNode node, String file, String path) {
    this.node = node;
    this.file = file;
    this.path = path;
  }

  /** Returns a field, whose absence is refused only when it is read. */
  public JsonValue get(String name) {
    return new JsonValue(node.path(name), file, path.isEmpty() ? name : path + "." + name);
  }

  /** Returns a field, unless it is absent or null. */
  public Optional<JsonValue> optional(String name) {
    return node.hasNonNull(name) ? Optional.of(get(name)) : Optional.empty();
  }

  public String text() {
    require(node.isTextual(), "text");
    return node.textValue();
  }

  public boolean bool() {
    require(node.isBoolean(), "true or false");
    return node.booleanValue();
  }

  /** Returns a finite number. */
  public double number() {
    require(node.isNumber() && Double.isFinite(node.doubleValue()), "a finite number");
    return node.doubleValue();
  }

  /** Returns a number, or the NaN or infinity that JSON can only hold as text. */
  public double anyNumber() {
    boolean special = List.of("NaN", "Infinity", "-Infinity").contains(node.asText());
    return special ? Double.parseDouble(node.asText()) : number();
  }

  public long whole() {
    require(node.isIntegralNumber() && node.canConvertToLong(), "a whole number");
    return node.longValue();
  }

  /** Returns a whole number within inclusive bounds. */
  public int integer(int min, int max) {
    require(whole() >= min && whole() <= max, "from " + min + " to " + max);
    return node.intValue();
  }

  /** Returns the constant whose name is this text in upper case. */
  public <E extends Enum<E>> E constant(Class<E> type) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equals(text().toUpperCase(Locale.ROOT))) {
        return constant;
      }
    }
    throw invalid("a value that this release knows");
  }

  public <T> List<T> list(Function<JsonValue, T> read) {
    require(node.isArray(), "a list");
    var items = new ArrayList<T>();
    for (int i = 0; i < node.size(); i++) {
      items.add(read.apply(new JsonValue(node.get(i), file, path + "[" + i + "]")));
    }
    return items;
  }

  /** Returns an object's fields in their order. */
  public <T> Map<String, T> map(Function<JsonValue, T> read) {
    require(node.isObject(), "an object");
    var fields = new LinkedHashMap<String, T>();
    node.fieldNames().forEachRemaining(name -> fields.put(name, read.apply(get(name))));
    return fields;
  }

  /** Returns a list of finite numbers. */
  public double[] vector() {
    require(node.isArray(), "a list");
    var values = new double[node.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = node.get(i).doubleValue();
      require(node.get(i).isNumber() && Double.isFinite(values[i]), "a list of finite numbers");
    }
    return values;
  }

  public double[] vector(int length) {
    double[] values = vector();
    require(values.length == length, "a list of " + length + " numbers");
    return values;
  }

  public double[][] matrix(int rows, int columns) {
    List<double[]> values = list(row -> row.vector(columns));
    require(values.size() == rows, "a list of " + rows + " rows");
    return values.toArray(double[][]::new);
  }

  /** Refuses the file unless {@code holds}; {@code expected} completes "must be". */
  public void require(boolean holds, String expected) {
    if (!holds) {
      throw invalid(expected);
    }
  }

  private HankeliteException invalid(String expected) {
    return HankeliteException.badData(
        "%s is damaged or of another kind: %s must be %s. Restore the file or make it again.",
        file, path.isEmpty() ? "its content" : "'" + path + "'", expected);
  }
}
