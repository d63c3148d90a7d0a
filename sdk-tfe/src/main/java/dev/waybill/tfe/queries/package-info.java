/**
 * Runs of {@code terraform query}, which search for infrastructure that is not yet managed.
 *
 * @since 0.2
 */
package dev.waybill.tfe.queries;
