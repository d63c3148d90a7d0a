/**
 * Inside a real Kratix, goes from a pipeline's placements to their workspaces' outputs.
 *
 * <p>May use: {@code checkpoint}, {@code commit}, {@code failure}, {@code follow}.
 */
package dev.waybill.tfe.internal.kratix;
