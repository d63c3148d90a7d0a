/**
 * Registry modules that people deploy by filling in a form, and the workspaces made from them.
 *
 * @since 0.2
 */
package dev.waybill.tfe.nocode;
