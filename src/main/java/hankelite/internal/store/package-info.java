/** Versioned codecs for model and statistics files. Works on streams; no Spark or Hadoop. */
@NullMarked
package hankelite.internal.store;

import org.jspecify.annotations.NullMarked;
