package hankelite.internal.time;

import hankelite.HankeliteException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Refusals of a code that names no calendar of holidays, with the codes that come nearest. */
final class HolidayCodes {
  private static final int SUGGESTIONS = 3;
  private static final List<String> ISO_COUNTRIES = List.of(Locale.getISOCountries());

  private HolidayCodes() {}

  static HankeliteException unknownCountry(String code, String country, List<String> countries) {
    Map<String, String> names = new TreeMap<>();
    countries.forEach(known -> names.put(known, name(known)));
    String meant = country.equals("UK") ? "GB" : country;
    for (String iso : ISO_COUNTRIES) {
      if (new Locale("", iso).getISO3Country().equals(country)
          || name(iso).equalsIgnoreCase(code.replace('-', ' '))) {
        meant = iso;
      }
    }
    // A real country is no slip of the keys, so a code that looks like it would mislead.
    if (ISO_COUNTRIES.contains(meant) && !countries.contains(meant)) {
      return HankeliteException.usage(
          "No holidays are known for \"%s\" (%s). The countries are %s.",
          code, name(meant), String.join(", ", countries));
    }
    return HankeliteException.usage(
        "No holidays are known for \"%s\". Give a code such as US or DE-BY. Nearest: %s.",
        code, nearest(meant, "", names));
  }

  /** {@code names} holds the name of the country and of each region, by its whole code. */
  static HankeliteException unknownRegion(String code, String country, Map<String, String> names) {
    return HankeliteException.usage(
        "No holidays are known for the region \"%s\". Nearest: %s.",
        code, nearest(code, country + "-", names));
  }

  private static String name(String country) {
    return new Locale("", country).getDisplayCountry(Locale.ENGLISH);
  }

  private static String nearest(String typed, String prefix, Map<String, String> names) {
    Comparator<Map.Entry<String, String>> byDistance =
        Comparator.comparingInt(
            place ->
                Math.min(
                    edits(typed, place.getKey()),
                    edits(typed, prefix + place.getValue().toUpperCase(Locale.ROOT))));
    return names.entrySet().stream()
        .sorted(byDistance)
        .limit(SUGGESTIONS)
        .map(place -> place.getKey() + " (" + place.getValue() + ")")
        .collect(Collectors.joining(", "));
  }

  /** The Levenshtein distance. Commons Text has it too, but comes only with Spark. */
  private static int edits(String a, String b) {
    var cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
        } else {
          int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
          cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
