/**
 * Reads a spec's fields, from the operator's manifest or from a builder, and reports all problems together.
 *
 * <p>May use: {@code frame}.
 */
package dev.waybill.tfe.sync.internal.reading;
