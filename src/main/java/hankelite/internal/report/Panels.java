package hankelite.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Pieces of which the page shows one at a time. Their charts are drawn only once they are shown.
 */
public final class Panels {
  /** What a page has room for, beside the most that its other sections can take. */
  private static final int BYTES = 1_400_000;

  /** A piece's choice in a list or a table takes no more than this, beside its labels. */
  private static final int CHOICE_BYTES = 100;

  private final List<Html> panels = new ArrayList<>();
  private final int room;
  private long used;

  /** Starts panels that may take a share of that room. */
  public Panels(double share) {
    room = (int) (share * BYTES);
  }

  /** Adds a piece and returns its place, unless the room is used up. The first is shown. */
  public OptionalInt add(Html content, String label) {
    used += content.bytes() + 2L * (Html.whole(label).bytes() + CHOICE_BYTES);
    if (used > room && !panels.isEmpty()) {
      return OptionalInt.empty();
    }
    panels.add(Html.of(panels.isEmpty() ? "<div>%s</div>" : "<div hidden>%s</div>", content));
    return OptionalInt.of(panels.size() - 1);
  }

  public int size() {
    return panels.size();
  }

  /** Returns a button that shows the piece at a place. A page has one set of panels. */
  public static Html button(int place, String label) {
    return Html.of("<button class=\"opens\" value=\"%d\">%s</button>", place, label);
  }

  public Html html() {
    return Html.of("<div id=\"panels\">%s</div>", Html.join(panels.stream()));
  }
}
