/**
 * Spring Boot auto-configuration, from the properties under {@code waybill}.
 *
 * @since 0.2
 */
package dev.waybill.spring;
