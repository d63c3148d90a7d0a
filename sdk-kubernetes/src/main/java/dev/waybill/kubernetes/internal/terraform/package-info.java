/** The controllers of the two {@code Terraform} kinds, which translate between a cluster and the reconcile loop. */
package dev.waybill.kubernetes.internal.terraform;
