/** The versions of a workspace's state, and their outputs. */
package dev.waybill.tfe.state;
