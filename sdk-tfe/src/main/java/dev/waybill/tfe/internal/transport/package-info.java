/**
 * Carries requests over HTTP: authentication, redirects, rate limits, retries, shared reads, and refusals as
 * exceptions.
 *
 * <p>May use: {@code discovery}, {@code failure}.
 */
package dev.waybill.tfe.internal.transport;
