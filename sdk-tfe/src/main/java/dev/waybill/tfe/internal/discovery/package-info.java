/**
 * Finds the server's address and the token by the conventions of Terraform's own tools.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.discovery;
