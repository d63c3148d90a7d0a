/**
 * One call from a request to its outputs. Start at {@link dev.waybill.flow.Flow}.
 *
 * @since 0.2
 */
@NullMarked
package dev.waybill.flow;

import org.jspecify.annotations.NullMarked;
