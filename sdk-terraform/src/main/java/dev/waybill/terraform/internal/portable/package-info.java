/**
 * Runs a unit on a machine that is thrown away afterwards: its description and its result as JSON, and the engine at the
 * far end. May use: {@code cli}, {@code description}, {@code module}, {@code process}, {@code workdir}.
 */
package dev.waybill.terraform.internal.portable;
