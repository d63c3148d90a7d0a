/** Runs tf-controller's and Terraform-Operator's manifests from the command line, with no cluster. */
package dev.waybill.examples.gitops;
