/** The account behind a token, and users as other resources refer to them. */
package dev.waybill.tfe.users;
