/**
 * What passes between a controller and a Job, and how it is kept in Secrets. Both ends read it, so it knows no
 * Kubernetes client. May use no other room.
 */
package dev.waybill.kubernetes.internal.parcel;
