/** Reads what a request's Terraform files declare, and so what in a root is that request's. May use no other room. */
@NullMarked
package dev.waybill.flow.internal.files;

import org.jspecify.annotations.NullMarked;
