/** Fixtures for tests: a pipeline, a Git remote and a fake Terraform Enterprise. */
package dev.waybill.testkit;
