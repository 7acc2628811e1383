package hankelite.internal.quality;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds labels that are probably one label typed in two ways. */
public final class SimilarLabels {
  private static final int SHOWN_CHARACTERS = 60;

  private SimilarLabels() {}

  /**
   * Returns a warning about the first two labels that differ only in letter case, the width of
   * their letters, spacing or a final period. Single letters are often distinct on purpose.
   */
  public static Optional<String> warning(String what, List<String> labels) {
    var seen = new HashMap<String, String>();
    for (String label : labels) {
      String key =
          Normalizer.normalize(label, Normalizer.Form.NFKC)
              .toLowerCase(Locale.ROOT)
              .replaceAll("\\s|\\.$", "");
      String earlier = key.length() > 1 ? seen.putIfAbsent(key, label) : null;
      if (earlier != null) {
        return Optional.of(
            "The %s '%s' and '%s' look alike, but count as two. If they are one, spell it one way."
                .formatted(what, shown(earlier), shown(label)));
      }
    }
    return Optional.empty();
  }

  private static String shown(String label) {
    return label
        .substring(0, Math.min(label.length(), SHOWN_CHARACTERS))
        .replaceAll("\\p{Cc}", " ");
  }
}
