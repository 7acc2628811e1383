/** What a model remembers about its data: columns and reading options. No Spark. */
@NullMarked
package hankelite.internal.schema;

import org.jspecify.annotations.NullMarked;
