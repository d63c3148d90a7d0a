/** The cost of a scheduling decision as the fleet grows. */
package dev.waybill.examples.bench.scheduling;
