/** The six kinds of {@code app.terraform.io/v1alpha2}, translated to {@link dev.waybill.tfe.sync.TfeSync}. */
package dev.waybill.kubernetes.internal.hcp;
