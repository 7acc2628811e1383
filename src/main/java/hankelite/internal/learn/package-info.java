/** Plans, model selection and the fit pipelines for examples and series. No Spark. */
@NullMarked
package hankelite.internal.learn;

import org.jspecify.annotations.NullMarked;
