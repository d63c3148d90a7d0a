/** Compares {@code CliUnit} with a shell script that runs the same commands. */
package dev.waybill.examples.bench.cli;
