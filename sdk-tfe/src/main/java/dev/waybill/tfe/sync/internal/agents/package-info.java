/**
 * The AgentPool, AgentToken and RunsCollector kinds, and measuring the work that waits for a pool's agents.
 *
 * <p>May use: {@code follow}, {@code frame}, {@code reading}.
 */
package dev.waybill.tfe.sync.internal.agents;
