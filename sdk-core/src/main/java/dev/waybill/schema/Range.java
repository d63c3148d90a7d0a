package dev.waybill.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The bounds of a number, both included.
 *
 * @since 0.2
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Range {
    /** The least value allowed; no limit by default. */
    double min() default Double.NEGATIVE_INFINITY;

    /** The greatest value allowed; no limit by default. */
    double max() default Double.POSITIVE_INFINITY;
}
