/**
 * Carries a requested run through the sync state, from one step to the next.
 *
 * <p>May use: {@code checkpoint}, {@code follow}, {@code frame}, {@code launch}.
 */
package dev.waybill.tfe.sync.internal.tracking;
