/** JSON and health, in the forms that Boot 3 and Boot 4 each take. May use no other room. */
package dev.waybill.spring.internal.adapters;
