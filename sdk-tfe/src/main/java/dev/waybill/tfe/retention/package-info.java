/**
 * How long Terraform Enterprise keeps state, configuration and logs.
 *
 * @since 0.2
 */
package dev.waybill.tfe.retention;
