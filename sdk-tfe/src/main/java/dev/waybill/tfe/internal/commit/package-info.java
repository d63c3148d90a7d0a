/**
 * Finds the run that includes a pushed commit, or tells why none will come.
 *
 * <p>May use: {@code checkpoint}, {@code follow}.
 */
package dev.waybill.tfe.internal.commit;
