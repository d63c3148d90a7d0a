/** The properties, and the beans that are made from them. May use no other room. */
package dev.waybill.spring.internal.beans;
