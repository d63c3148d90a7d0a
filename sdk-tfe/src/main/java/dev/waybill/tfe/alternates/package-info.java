/**
 * The API's second routes to things that the other services do.
 *
 * @since 0.2
 */
package dev.waybill.tfe.alternates;
