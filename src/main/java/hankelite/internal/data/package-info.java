/** Tables and lines of text in, tables out, on any Hadoop store and either engine. */
@NullMarked
package hankelite.internal.data;

import org.jspecify.annotations.NullMarked;
