package dev.waybill.spring.internal.beans;

import static dev.waybill.spring.internal.beans.WaybillProperties.ifSet;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.flow.Flow;
import dev.waybill.flow.FlowService;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ConfigurationCondition;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The service. It is made after all that it uses, so Spring closes it first, and it then finishes its steps. */
@Configuration(proxyBeanMethods = false)
public class ServiceBeans {
    private static final Path DEFAULT_DIRECTORY = Path.of("waybill-data");

    @Bean
    StatusEvents waybillStatusEvents(ApplicationContext context) {
        return new StatusEvents(context);
    }

    /** It is never lazy, since it must carry on with the stored requests though nobody calls it. */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    @Conditional(AnyFlow.class)
    FlowService waybillFlowService(
            WaybillProperties properties, BeanFactory beans, ObjectProvider<Flow> flows, StatusEvents events)
            throws SQLException {
        WaybillProperties.Service settings = properties.service();
        FlowService.Builder service = on(settings.directory(), beans.getBeanProvider(DataSource.class));
        flows.forEach(service::add);
        ConfiguredFlows configured = new ConfiguredFlows(properties, beans);
        properties.flows().forEach((promise, flow) -> service.add(configured.make(promise, flow)));
        ifSet(settings.threads(), service::threads);
        ifSet(settings.takeoverTime(), service::takeoverTime);
        return service.listener(events).start();
    }

    private static FlowService.Builder on(@Nullable Path directory, ObjectProvider<DataSource> dataSources)
            throws SQLException {
        DataSource dataSource = directory == null ? dataSources.getIfAvailable() : null;
        if (dataSource == null) {
            return FlowService.builder(directory == null ? DEFAULT_DIRECTORY : directory);
        }
        // Boot makes one of these unasked when it finds HSQLDB and no URL.
        try (Connection connection = dataSource.getConnection()) {
            if (connection.getMetaData().getURL().contains(":mem:")) {
                throw new InvalidInputException(
                        "The application's DataSource is in memory, so a restart would lose every request."
                                + " Set spring.datasource.url, or waybill.service.directory.");
            }
        }
        return FlowService.builder(dataSource);
    }

    /** A flow is a bean, or a part of the properties. */
    static final class AnyFlow implements ConfigurationCondition {
        @Override
        public ConfigurationPhase getConfigurationPhase() {
            return ConfigurationPhase.REGISTER_BEAN;
        }

        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return requireNonNull(context.getBeanFactory()).getBeanNamesForType(Flow.class, true, false).length > 0
                    || Binder.get(context.getEnvironment())
                            .bind("waybill.flows", Bindable.mapOf(String.class, Object.class))
                            .isBound();
        }
    }
}
