/** Spring Boot auto-configuration, from the properties under {@code waybill}. */
package dev.waybill.spring;
