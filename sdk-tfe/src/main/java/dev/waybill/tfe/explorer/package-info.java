/**
 * Questions about all of an organization's workspaces, modules, providers and Terraform versions at once.
 *
 * @since 0.2
 */
package dev.waybill.tfe.explorer;
