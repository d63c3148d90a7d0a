/** {@code waybill sync}. May use no other room. */
package dev.waybill.cli.internal.sync;
