/** The Terraform and environment variables of workspaces. */
package dev.waybill.tfe.variables;
