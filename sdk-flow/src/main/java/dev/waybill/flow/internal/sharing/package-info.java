/**
 * Shares plans and runs among the requests of a root, and decides whose fault a failure is. It has no threads: whichever
 * step finds something due does it for all. May use: {@code engine}, {@code files}, {@code plans}.
 */
@NullMarked
package dev.waybill.flow.internal.sharing;

import org.jspecify.annotations.NullMarked;
