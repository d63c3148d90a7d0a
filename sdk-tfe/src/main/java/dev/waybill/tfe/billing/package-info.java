/**
 * HCP Terraform's plans, subscriptions and invoices.
 *
 * @since 0.2
 */
package dev.waybill.tfe.billing;
