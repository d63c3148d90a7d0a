package dev.waybill.spring.internal.adapters;

import dev.waybill.core.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** The module for Jackson 3, which Boot 4 uses. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "tools.jackson.databind.ObjectMapper")
public class Jackson3Beans {
    @Bean
    SimpleModule waybillJackson3Module() {
        ObjectReader exact = new ObjectMapper()
                .readerFor(Object.class)
                .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        SimpleModule module = new SimpleModule("waybill");
        Documents.FORMS.forEach(form -> add(module, form));
        return module.addDeserializer(Value.class, new ValueDeserializer<>() {
            @Override
            public Value deserialize(JsonParser parser, DeserializationContext context) {
                return Value.of(exact.readValue(parser));
            }
        });
    }

    private static <T> void add(SimpleModule module, Documents.Form<T> form) {
        module.addSerializer(form.type(), new ValueSerializer<>() {
            @Override
            public void serialize(T object, JsonGenerator json, SerializationContext context) {
                json.writePOJO(form.document().apply(object).toJava());
            }
        });
    }
}
