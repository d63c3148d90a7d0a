/** Sets of variables shared among workspaces, projects and Stacks. */
package dev.waybill.tfe.variablesets;
