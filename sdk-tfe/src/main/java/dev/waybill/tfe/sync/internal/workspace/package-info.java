/**
 * The Workspace kind: its settings, the order of its sections, its runs and its deletion.
 *
 * <p>May use: {@code frame}, {@code reading}, {@code sections}, {@code tracking}.
 */
package dev.waybill.tfe.sync.internal.workspace;
