/**
 * The administration of a Terraform Enterprise installation.
 *
 * @since 0.2
 */
package dev.waybill.tfe.admin;
