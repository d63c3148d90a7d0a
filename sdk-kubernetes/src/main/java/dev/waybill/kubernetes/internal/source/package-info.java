/** Flux's sources as trees for Terraform, within limits. May use no other room. */
package dev.waybill.kubernetes.internal.source;
