/** What every command needs: its command line, and a client for a cluster. May use no other room. */
package dev.waybill.cli.internal.common;
