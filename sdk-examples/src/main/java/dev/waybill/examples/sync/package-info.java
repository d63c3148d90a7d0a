/** Syncs the HCP Terraform Operator's manifests without Kubernetes. */
package dev.waybill.examples.sync;
