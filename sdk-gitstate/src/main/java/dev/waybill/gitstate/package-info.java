/** Writes placements to Git in Kratix's layout, and reads sources from Git. */
package dev.waybill.gitstate;
