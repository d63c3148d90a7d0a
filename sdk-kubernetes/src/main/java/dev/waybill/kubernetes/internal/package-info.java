/**
 * What every controller shares. A {@link dev.waybill.kubernetes.internal.Kind} translates one object at a time, through
 * a {@link dev.waybill.kubernetes.internal.Pass}. The Java Operator SDK decides when, and fabric8 carries the requests.
 */
package dev.waybill.kubernetes.internal;
