/**
 * Follows a run that exists to its outputs, a poll at a time, with its plan, logs and approval.
 *
 * <p>May use: {@code checkpoint}, {@code failure}, {@code internal}.
 */
package dev.waybill.tfe.internal.follow;
