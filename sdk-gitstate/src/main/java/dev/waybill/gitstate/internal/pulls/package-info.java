/**
 * The backend that proposes each change as a pull request, and its clients of GitHub, GitLab and Gitea.
 *
 * <p>May use: {@code git}, {@code store}, {@code transport}, {@code tree}.
 */
package dev.waybill.gitstate.internal.pulls;
