/**
 * The Project kind, with its team access.
 *
 * <p>May use: {@code frame}, {@code reading}.
 */
package dev.waybill.tfe.sync.internal.project;
