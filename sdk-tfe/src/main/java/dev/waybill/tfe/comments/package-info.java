/** A run's timeline: its events and the comments on it. */
package dev.waybill.tfe.comments;
