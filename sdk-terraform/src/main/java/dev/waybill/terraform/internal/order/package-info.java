/** Who goes before whom, for graphs, the reconcile loop and controllers alike. May use no other room. */
package dev.waybill.terraform.internal.order;
