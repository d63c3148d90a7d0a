package dev.waybill.terraform.internal.cli;

/** The collaborators of one {@link Operation}. */
record Session(Operation operation, Processes processes, Commands commands, WorkingCopy workingCopy) {}
