/**
 * The plumbing that Waybill's modules share, one of each kind. Not API: it may change in any release. May use no other
 * room.
 */
package dev.waybill.core.internal;
