/**
 * Finds Terraform's program, runs it as a child process, and stops it so that it saves its state. May use no other room.
 */
package dev.waybill.terraform.internal.process;
