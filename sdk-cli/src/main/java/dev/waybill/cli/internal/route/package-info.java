/** {@code waybill route}, and the options that name a state store. May use no other room. */
package dev.waybill.cli.internal.route;
