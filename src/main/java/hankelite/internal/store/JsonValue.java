package hankelite.internal.store;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.type.TypeFactory;
import hankelite.HankeliteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A place in a JSON document. Reading it as the wrong type is refused with the file and path. */
public final class JsonValue {
  private static final TypeFactory TYPES = TypeFactory.defaultInstance();
  private static final String ALLOWED = "a value that this release allows";

  /** What a value should have been, on its way out of Jackson, which adds where it stands. */
  private static final class Unexpected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unexpected(String expected) {
      super(expected);
    }
  }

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

  private JsonValue get(int index) {
    return new JsonValue(node.path(index), file, path + "[" + index + "]");
  }

  /** Returns a field, unless it is absent or null. */
  public Optional<JsonValue> optional(String name) {
    return node.hasNonNull(name) ? Optional.of(get(name)) : Optional.empty();
  }

  /** Returns the value as text, a number, a constant, an array or a record: see {@link Binding}. */
  public <T> T as(Class<T> type) {
    return bind(TYPES.constructType(type));
  }

  public <T> List<T> listOf(Class<T> type) {
    return bind(TYPES.constructCollectionType(List.class, type));
  }

  /** Returns an object's fields in their order. */
  public <T> Map<String, T> mapOf(Class<T> type) {
    return bind(TYPES.constructMapType(Map.class, String.class, type));
  }

  public <T> List<T> list(Function<JsonValue, T> read) {
    require(node.isArray(), "a list");
    var items = new ArrayList<T>();
    for (int i = 0; i < node.size(); i++) {
      items.add(read.apply(get(i)));
    }
    return items;
  }

  /** Returns a finite number. */
  public double number() {
    double value = as(double.class);
    require(Double.isFinite(value), "a finite number");
    return value;
  }

  /** Returns a whole number within inclusive bounds. */
  public int integer(int min, int max) {
    long value = as(long.class);
    require(value >= min && value <= max, "from " + min + " to " + max);
    return (int) value;
  }

  public double[] vector(int length) {
    double[] values = as(double[].class);
    require(values.length == length, "a list of " + length + " numbers");
    return values;
  }

  public double[][] matrix(int rows, int columns) {
    double[][] values = as(double[][].class);
    require(
        values.length == rows && Arrays.stream(values).allMatch(row -> row.length == columns),
        rows + " rows of " + columns + " numbers");
    return values;
  }

  /** Refuses the file unless {@code holds}; {@code expected} completes "must be". */
  public void require(boolean holds, String expected) {
    if (!holds) {
      throw invalid(expected);
    }
  }

  /** Does as {@link #require} does, for code that Jackson calls while it binds a value. */
  public static void expect(boolean holds, String expected) {
    if (!holds) {
      throw new Unexpected(expected);
    }
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Each caller builds the type from its own T.
  private <T> T bind(JavaType type) {
    require(!node.isMissingNode() && !node.isNull(), "present");
    try {
      return Json.MAPPER.treeToValue(node, type);
    } catch (JsonMappingException e) {
      JsonValue place = this;
      for (JsonMappingException.Reference step : e.getPath()) {
        place = step.getIndex() < 0 ? place.get(step.getFieldName()) : place.get(step.getIndex());
      }
      throw place.invalid(expected(e));
    } catch (IOException | Unexpected e) {
      throw invalid(expected(e));
    }
  }

  private static String expected(Throwable failure) {
    if (failure instanceof Unexpected) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof InvalidNullException) {
      return "present";
    }
    if (failure instanceof MismatchedInputException wrong && wrong.getTargetType() != null) {
      return words(TYPES.constructType(wrong.getTargetType()));
    }
    // What would be wrong usage on the command line is damage in a file.
    return failure.getCause() == null ? ALLOWED : expected(failure.getCause());
  }

  private static String words(JavaType type) {
    if (type.isContainerType() || type.isRecordType()) {
      return type.isArrayType() || type.isCollectionLikeType() ? "a list" : "an object";
    }
    return switch (type.getRawClass().getSimpleName().toLowerCase(Locale.ROOT)) {
      case "string" -> "text";
      case "character" -> "one character";
      case "boolean" -> "true or false";
      case "double" -> "a number";
      case "int", "integer", "long" -> "a whole number";
      default -> ALLOWED;
    };
  }

  private HankeliteException invalid(String expected) {
    return HankeliteException.badData(
        "%s is damaged or of another kind: %s must be %s. Restore the file or make it again.",
        file, path.isEmpty() ? "its content" : "'" + path + "'", expected);
  }
}
