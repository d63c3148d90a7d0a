/** A client for HCP Terraform and Terraform Enterprise, with runs and declarative sync. */
package dev.waybill.tfe;
