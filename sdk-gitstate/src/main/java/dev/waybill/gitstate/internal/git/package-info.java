/**
 * The Git backend: mirrors a branch's tip, builds trees and commits in memory, and pushes them in batches
 * or to side branches.
 *
 * <p>May use: {@code pack}, {@code store}, {@code transport}, {@code tree}.
 */
package dev.waybill.gitstate.internal.git;
