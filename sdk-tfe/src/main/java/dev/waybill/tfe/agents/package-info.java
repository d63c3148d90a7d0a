/** Agent pools, the agents in them and the tokens with which they join. */
package dev.waybill.tfe.agents;
