package hankelite.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The id of a record that several columns name: their labels, with commas between them. */
public final class Ids {
  private Ids() {}

  /** Returns the id of some labels, which is blank if any of them is. */
  public static String join(List<String> labels) {
    if (labels.size() == 1 || labels.contains("")) {
      return labels.size() == 1 ? labels.get(0) : "";
    }
    var id = new StringJoiner(",");
    labels.forEach(label -> id.add(label.replace("\\", "\\\\").replace(",", "\\,")));
    return id.toString();
  }

  /** Returns the labels of an id that {@link #join} made of several. */
  public static List<String> split(String id) {
    var labels = new ArrayList<String>();
    var label = new StringBuilder();
    for (int i = 0; i < id.length(); i++) {
      if (id.charAt(i) == ',') {
        labels.add(label.toString());
        label.setLength(0);
      } else {
        label.append(id.charAt(id.charAt(i) == '\\' && i + 1 < id.length() ? ++i : i));
      }
    }
    labels.add(label.toString());
    return labels;
  }
}
