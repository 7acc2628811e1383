package hankelite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hankelite.HankeliteException;
import hankelite.HankeliteException.Kind;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Checks a refusal by its kind and by what its message names. */
public final class Refusals {
  private Refusals() {}

  public static void assertBadData(ThrowingCallable action, String... named) {
    assertRefused(Kind.BAD_DATA, action, named);
  }

  public static void assertRefused(Kind kind, ThrowingCallable action, String... named) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            HankeliteException.class, refusal -> assertThat(refusal.kind()).isEqualTo(kind))
        .hasMessageContainingAll(named);
  }
}
