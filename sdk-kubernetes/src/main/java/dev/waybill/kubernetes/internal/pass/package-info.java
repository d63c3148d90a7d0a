/** What every controller shares: a {@code Kind} translates one object at a time, through a {@code Pass}. The Java
 * Operator SDK decides when. May use: {@code cluster}. */
package dev.waybill.kubernetes.internal.pass;
