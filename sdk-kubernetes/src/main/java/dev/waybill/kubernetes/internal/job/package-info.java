/**
 * Runs an object's unit as Kubernetes Jobs, one at a time, with all that is known of them kept in the cluster. May use:
 * {@code cluster}, {@code parcel}, {@code pass}.
 */
package dev.waybill.kubernetes.internal.job;
