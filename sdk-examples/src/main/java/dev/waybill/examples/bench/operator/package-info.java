/** The benchmark of the Kubernetes controllers. */
package dev.waybill.examples.bench.operator;
