/** Runnable programs, started by {@code sdk-examples/run}. */
@NullMarked
package dev.waybill.examples;

import org.jspecify.annotations.NullMarked;
