/**
 * A unit as plain data, with the rules for its settings and their digests. It stands between those who describe a unit
 * and whatever runs it, and knows neither. May use: {@code hcl}.
 */
package dev.waybill.terraform.internal.description;
