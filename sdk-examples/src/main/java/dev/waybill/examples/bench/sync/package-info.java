/** Resyncing many workspaces under the rate limit. */
package dev.waybill.examples.bench.sync;
