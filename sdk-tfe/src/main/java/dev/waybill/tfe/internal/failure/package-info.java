/**
 * The one way by which the other rooms make the exported exceptions, and which of those will pass.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.failure;
