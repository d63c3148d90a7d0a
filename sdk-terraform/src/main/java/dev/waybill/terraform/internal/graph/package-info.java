/** A graph's units and edges, and one run through them. May use: {@code order}, {@code stepping}. */
package dev.waybill.terraform.internal.graph;
