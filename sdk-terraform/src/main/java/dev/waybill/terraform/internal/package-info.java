/** The rooms of this module, each in a package below this one. Not part of the API. */
package dev.waybill.terraform.internal;
