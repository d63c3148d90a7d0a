/**
 * The fake HCP Terraform server.
 *
 * <p>{@code Server} speaks HTTP and applies faults and rate limits. {@code Api} authenticates and routes to one class
 * for each area of the API. All of them work on one {@code World} of {@code Resource}s under its single lock, and
 * whatever happens later is an event on its {@code Timeline}. Slow work (Terraform, Git, webhooks) runs outside the
 * lock.
 */
package dev.waybill.testkit.internal.tfe;
