/** Reads, writes and watches objects of the API server, through fabric8. May use no other room. */
package dev.waybill.kubernetes.internal.cluster;
