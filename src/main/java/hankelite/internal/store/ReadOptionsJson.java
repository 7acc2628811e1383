package hankelite.internal.store;

import hankelite.HankeliteException;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.schema.ReadOptions.DateOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reading options inside a model file. Only those that were set appear. */
public final class ReadOptionsJson {
  private ReadOptionsJson() {}

  public static Map<String, Object> write(ReadOptions options) {
    var json = new LinkedHashMap<String, Object>();
    if (options.delimiter() != null) {
      json.put("delimiter", options.delimiter().toString());
    }
    json.put("decimalComma", options.decimalComma());
    json.put("thousandsComma", options.thousandsComma());
    json.put("missing", options.missing());
    json.put("noHeader", options.noHeader());
    if (options.encoding() != null) {
      json.put("encoding", options.encoding());
    }
    if (options.dateOrder() != null) {
      json.put("dateOrder", options.dateOrder().name().toLowerCase(Locale.ROOT));
    }
    json.values().removeIf(value -> value.equals(false) || value.equals(List.of()));
    return json;
  }

  public static ReadOptions read(JsonValue json) {
    try {
      return new ReadOptions(
          json.optional("delimiter").map(ReadOptionsJson::character).orElse(null),
          flag(json, "decimalComma"),
          flag(json, "thousandsComma"),
          json.optional("missing").map(texts -> texts.list(JsonValue::text)).orElse(List.of()),
          flag(json, "noHeader"),
          json.optional("encoding").map(JsonValue::text).orElse(null),
          json.optional("dateOrder").map(order -> order.constant(DateOrder.class)).orElse(null));
    } catch (HankeliteException e) {
      // What would be wrong usage on the command line is damage in a file.
      json.require(e.kind() != HankeliteException.Kind.USAGE, "valid reading options");
      throw e;
    }
  }

  private static boolean flag(JsonValue json, String name) {
    return json.optional(name).map(JsonValue::bool).orElse(false);
  }

  private static char character(JsonValue json) {
    json.require(json.text().length() == 1, "one character");
    return json.text().charAt(0);
  }
}
