package dev.waybill.spring.internal.adapters;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.waybill.core.Value;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The module for Jackson 2, which Boot 3 uses. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "com.fasterxml.jackson.databind.ObjectMapper")
public class Jackson2Beans {
    @Bean
    SimpleModule waybillJackson2Module() {
        ObjectReader exact =
                new ObjectMapper().readerFor(Object.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        SimpleModule module = new SimpleModule("waybill");
        Documents.FORMS.forEach(form -> add(module, form));
        return module.addDeserializer(Value.class, new JsonDeserializer<>() {
            @Override
            public Value deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return Value.of(exact.readValue(parser));
            }
        });
    }

    private static <T> void add(SimpleModule module, Documents.Form<T> form) {
        module.addSerializer(form.type(), new JsonSerializer<>() {
            @Override
            public void serialize(T object, JsonGenerator json, SerializerProvider context) throws IOException {
                json.writeObject(form.document().apply(object).toJava());
            }
        });
    }
}
