/**
 * The fake's HTTP frame: requests, replies and errors, and the rate limits and faults that stand before the API.  *  *
 *
 * <p>May use no other room.
 */
package dev.waybill.testkit.internal.tfe.frame;
