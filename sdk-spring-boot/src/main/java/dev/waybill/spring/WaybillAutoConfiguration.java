package dev.waybill.spring;

import dev.waybill.spring.internal.adapters.Boot3Health;
import dev.waybill.spring.internal.adapters.Boot4Health;
import dev.waybill.spring.internal.adapters.Jackson2Beans;
import dev.waybill.spring.internal.adapters.Jackson3Beans;
import dev.waybill.spring.internal.beans.ClientBeans;
import dev.waybill.spring.internal.beans.ServiceBeans;
import dev.waybill.spring.internal.beans.WaybillProperties;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

/**
 * Makes the TFE client, the state store, the dispatcher and the flow service, each only if its properties are set and the
 * application has none of its own. Name this class to exclude it, or to order your own configuration.
 *
 * @since 0.2
 */
@AutoConfiguration
@SuppressWarnings("exports") // Only Spring reads the hidden classes that these annotations name.
@EnableConfigurationProperties(WaybillProperties.class)
@Import({
    ClientBeans.class,
    ServiceBeans.class,
    Jackson2Beans.class,
    Jackson3Beans.class,
    Boot3Health.class,
    Boot4Health.class
})
public final class WaybillAutoConfiguration {
    WaybillAutoConfiguration() {}
}
