/** The six kinds of {@code app.terraform.io/v1alpha2}, translated to {@link dev.waybill.tfe.sync.TfeSync}. May use:
 * {@code cluster}, {@code pass}. */
package dev.waybill.kubernetes.internal.hcp;
