/** Plumbing for Waybill's own modules. Not API: it may change in any release. */
package dev.waybill.core.internal;
