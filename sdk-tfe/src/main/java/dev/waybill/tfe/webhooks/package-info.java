/** The requests that the server sends to your receivers: notifications and run tasks. */
package dev.waybill.tfe.webhooks;
