/** What many requests that are submitted together cost a flow service. */
@NullMarked
package dev.waybill.examples.bench.flow;

import org.jspecify.annotations.NullMarked;
