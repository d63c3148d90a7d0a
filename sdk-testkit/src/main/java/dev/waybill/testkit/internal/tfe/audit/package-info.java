/**
 * The audit trail, written from the requests that change something.
 *
 * <p>May use: {@code frame}, {@code model}, {@code organizations}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.audit;
