/**
 * What the fake knows: one {@code World} of {@code Resource}s under a single lock. Whatever happens later is an event
 * on its {@code Timeline}, and slow work (Terraform, Git, webhooks) runs outside the lock.  *  *
 *
 * <p>May use: {@code frame}.
 */
package dev.waybill.testkit.internal.tfe.model;
