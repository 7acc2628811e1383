package hankelite.internal.exec;

import java.io.Serializable;
import java.util.function.Function;

/** A function that can be sent to an executor. */
@FunctionalInterface
public interface Mapper<T, R> extends Function<T, R>, Serializable {}
