/**
 * The loopback HTTP server under both the Git remote and the fake HCP Terraform.  *  *
 *
 * <p>May use no other room.
 */
package dev.waybill.testkit.internal.http;
