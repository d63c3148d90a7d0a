package dev.waybill.spring.internal.adapters;

import dev.waybill.flow.FlowService;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The service's health, for Boot 3. A failed request, or a server that is down, is no reason to restart it. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
public class Boot3Health {
    @Bean
    @ConditionalOnBean(FlowService.class)
    @ConditionalOnMissingBean(name = "waybillHealthIndicator")
    HealthIndicator waybillHealthIndicator(FlowService service) {
        return () -> (service.isHealthy() ? Health.up() : Health.down()).build();
    }
}
