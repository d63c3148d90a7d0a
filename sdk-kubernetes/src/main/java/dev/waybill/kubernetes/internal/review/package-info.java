/**
 * What a person reads and answers about a plan, as the controllers write it and the command reads it. May use: {@code
 * cluster}.
 */
package dev.waybill.kubernetes.internal.review;
