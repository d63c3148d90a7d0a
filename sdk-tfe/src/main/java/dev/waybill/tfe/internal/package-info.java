/**
 * What the areas of the client share: waiting on the server, reading a log, uploading, and scratch files. Not API.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.internal;
