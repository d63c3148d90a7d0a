package dev.waybill.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The bounds, both included, on the characters of a text, the items of a list or the entries of a map.
 *
 * @since 0.2
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Length {
    /** The fewest allowed; zero by default. */
    int min() default 0;

    /** The most allowed; no limit by default. */
    int max() default Integer.MAX_VALUE;
}
