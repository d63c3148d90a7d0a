/** {@code waybill gitops}. May use: {@code common}. */
package dev.waybill.cli.internal.gitops;
