/**
 * Creates exactly one run for a unit's request, and replaces it if it fails or goes out of date.
 *
 * <p>May use: {@code archive}, {@code checkpoint}, {@code failure}, {@code follow}, {@code internal}.
 */
package dev.waybill.tfe.internal.launch;
