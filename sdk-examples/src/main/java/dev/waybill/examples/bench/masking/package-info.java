/** How the cost of hiding secrets grows with the secrets and the plan. */
@NullMarked
package dev.waybill.examples.bench.masking;

import org.jspecify.annotations.NullMarked;
