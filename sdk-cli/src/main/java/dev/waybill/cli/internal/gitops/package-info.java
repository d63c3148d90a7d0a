/** {@code waybill gitops}. May use no other room. */
package dev.waybill.cli.internal.gitops;
