/** The SDK for the containers of a Kratix pipeline. Start at {@link dev.waybill.pipeline.KratixSdk}. */
package dev.waybill.pipeline;
