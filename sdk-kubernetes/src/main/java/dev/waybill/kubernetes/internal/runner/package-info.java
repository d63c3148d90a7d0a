/** The program in a Job's pod. May use: {@code parcel}. */
package dev.waybill.kubernetes.internal.runner;
