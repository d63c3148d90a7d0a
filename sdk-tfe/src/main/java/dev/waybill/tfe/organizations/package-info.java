/** Organizations, their members and what their plan entitles them to. */
package dev.waybill.tfe.organizations;
