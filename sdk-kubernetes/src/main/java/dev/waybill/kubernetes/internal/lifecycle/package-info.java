/** The operator's own life: winning the lease, a term as leader, and the health endpoint. May use: {@code cluster},
 * {@code pass}. */
package dev.waybill.kubernetes.internal.lifecycle;
