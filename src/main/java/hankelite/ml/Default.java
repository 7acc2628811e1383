package hankelite.ml;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The value of a parameter that is not set. {@link Stages#setDefaults} gives it to each stage. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Default {
  /** The text itself, or for any other type its JSON. */
  String value();
}
