/** The machinery behind {@code CliUnit}: child processes, working directories and saved plans. Not API. */
package dev.waybill.terraform.internal.cli;
