/** Private keys with which runs fetch modules from Git. */
package dev.waybill.tfe.sshkeys;
