/** Values, files, secrets and errors that every Waybill module shares. */
package dev.waybill.core;
