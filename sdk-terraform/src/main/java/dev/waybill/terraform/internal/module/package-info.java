/**
 * Reads as much of a module as either engine must know before Terraform does: its variables' types, and the files that it
 * names, and so which to fetch. May use no other room.
 */
package dev.waybill.terraform.internal.module;
