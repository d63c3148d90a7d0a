/**
 * What one step of a run tells the next, and its stored text.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.checkpoint;
