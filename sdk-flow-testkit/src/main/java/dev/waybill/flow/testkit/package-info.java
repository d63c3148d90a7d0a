/**
 * A whole flow in a test. Start at {@link dev.waybill.flow.testkit.FlowFixture}.
 *
 * @since 0.2
 */
@NullMarked
package dev.waybill.flow.testkit;

import org.jspecify.annotations.NullMarked;
