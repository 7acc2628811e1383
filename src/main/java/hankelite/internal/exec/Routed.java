package hankelite.internal.exec;

import java.io.Serializable;

/** An item addressed to a partition. */
public record Routed<T>(int partition, T item) implements Serializable {}
