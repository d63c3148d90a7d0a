/**
 * The one way by which the other rooms make the exported exceptions.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.failure;
