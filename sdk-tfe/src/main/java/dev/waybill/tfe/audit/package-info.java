/**
 * The audit trail, and where it is sent.
 *
 * @since 0.2
 */
package dev.waybill.tfe.audit;
