/**
 * A configuration's gzipped tar: packing it, and unpacking it safely.  *  *
 *
 * <p>May use no other room.
 */
package dev.waybill.testkit.internal.tfe.archive;
