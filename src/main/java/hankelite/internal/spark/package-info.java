/** The engine that runs passes as Spark jobs, the RowMatrix SVD, and files on any Hadoop store. */
@NullMarked
package hankelite.internal.spark;

import org.jspecify.annotations.NullMarked;
