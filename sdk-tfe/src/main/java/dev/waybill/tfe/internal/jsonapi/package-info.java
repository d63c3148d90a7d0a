/**
 * Reads and writes the parts of JSON:API documents that the models share.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal.jsonapi;
