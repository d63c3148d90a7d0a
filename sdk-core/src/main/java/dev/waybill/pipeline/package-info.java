/** The SDK for the containers of a Kratix pipeline. Start at {@code KratixSdk}. */
package dev.waybill.pipeline;
