/** Key and value tags on projects and workspaces, and the older tags that are only a name. */
package dev.waybill.tfe.tags;
