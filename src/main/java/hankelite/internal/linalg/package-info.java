/** Matrices, factorizations and the Kronecker kernel, on OpenBLAS or in pure Java. No Spark. */
@NullMarked
package hankelite.internal.linalg;

import org.jspecify.annotations.NullMarked;
