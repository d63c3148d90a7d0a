/**
 * How one request's part of a shared root is named, which a pipeline writes and a flow reads. May use no other room.
 */
@NullMarked
package dev.waybill.terraform.internal.request;

import org.jspecify.annotations.NullMarked;
