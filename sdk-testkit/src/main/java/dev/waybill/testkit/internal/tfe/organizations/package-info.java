/**
 * The API's areas for an organization: its users, tokens, teams, projects, tags, agent pools, keys and VCS providers. *
 * *
 *
 * <p>May use: {@code access}, {@code frame}, {@code model}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.organizations;
