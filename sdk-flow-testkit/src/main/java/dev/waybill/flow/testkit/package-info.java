/** A whole flow in a test. Start at {@link dev.waybill.flow.testkit.FlowFixture}. */
@NullMarked
package dev.waybill.flow.testkit;

import org.jspecify.annotations.NullMarked;
