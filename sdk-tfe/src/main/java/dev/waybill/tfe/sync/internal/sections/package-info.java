/**
 * The lists and links of a workspace, such as its variables and team access: one class for each.
 *
 * <p>May use: {@code frame}, {@code reading}.
 */
package dev.waybill.tfe.sync.internal.sections;
