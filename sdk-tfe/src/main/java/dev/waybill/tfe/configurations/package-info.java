/** The Terraform configuration that is uploaded to workspaces. */
package dev.waybill.tfe.configurations;
