/**
 * Finds the server's address, the token and the proxy by the conventions of Terraform's own tools.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.discovery;
