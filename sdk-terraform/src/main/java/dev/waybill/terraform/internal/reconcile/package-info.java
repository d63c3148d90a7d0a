/** The reconcile loop: what it remembers, what may start, and the thread that drives it. May use: {@code graph},
 * {@code order}, {@code stepping}. */
package dev.waybill.terraform.internal.reconcile;
