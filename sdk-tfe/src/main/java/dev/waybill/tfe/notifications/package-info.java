/** Where the server sends word of runs, assessments and change requests. */
package dev.waybill.tfe.notifications;
