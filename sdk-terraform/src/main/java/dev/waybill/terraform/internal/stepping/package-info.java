/** Drives units by their steps, and holds no thread between them. May use no other room. */
package dev.waybill.terraform.internal.stepping;
