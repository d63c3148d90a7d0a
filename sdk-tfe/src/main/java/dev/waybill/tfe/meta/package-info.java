/**
 * What the server says of itself.
 *
 * @since 0.2
 */
package dev.waybill.tfe.meta;
