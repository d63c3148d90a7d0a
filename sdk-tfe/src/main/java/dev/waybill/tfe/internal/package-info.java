/** Shared by the areas of the client. Not API. */
package dev.waybill.tfe.internal;
