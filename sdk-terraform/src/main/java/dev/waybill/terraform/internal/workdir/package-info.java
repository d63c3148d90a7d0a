/**
 * What the command-line engine keeps on disk: each unit's locked directory, its held plan, and the shared providers.
 * May use: {@code description}, {@code module}, {@code process}.
 */
package dev.waybill.terraform.internal.workdir;
