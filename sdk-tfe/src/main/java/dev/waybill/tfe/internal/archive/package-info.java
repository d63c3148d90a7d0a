/**
 * Packs a configuration into a gzipped tar, less what {@code .terraformignore} leaves out.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.archive;
