package hankelite.testing;

import java.nio.charset.StandardCharsets;
import java.util.Random;

/** Random damage to valid files. */
public final class Mutations {
  private static final String TROUBLE = "\"\",,;\t\r\n\n  #[]{}:.-+eE019\\/'\0";

  private Mutations() {}

  /** Changes, inserts, deletes, repeats or cuts off bytes, in up to four places. */
  public static byte[] mutate(Random random, byte[] valid) {
    var bytes = new StringBuilder(new String(valid, StandardCharsets.ISO_8859_1));
    for (int edits = 1 + random.nextInt(4); edits > 0 && !bytes.isEmpty(); edits--) {
      int at = random.nextInt(bytes.length());
      int end = Math.min(bytes.length(), at + 1 + random.nextInt(8));
      char trouble = TROUBLE.charAt(random.nextInt(TROUBLE.length()));
      switch (random.nextInt(6)) {
        case 0 -> bytes.setCharAt(at, (char) random.nextInt(256));
        case 1 -> bytes.setCharAt(at, trouble);
        case 2 -> bytes.insert(at, trouble);
        case 3 -> bytes.delete(at, end);
        case 4 -> bytes.insert(at, bytes.substring(at, end).repeat(1 + random.nextInt(40)));
        default -> bytes.setLength(end);
      }
    }
    return bytes.toString().getBytes(StandardCharsets.ISO_8859_1);
  }
}
