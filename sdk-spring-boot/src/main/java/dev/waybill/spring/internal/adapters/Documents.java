package dev.waybill.spring.internal.adapters;

import dev.waybill.core.Value;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.SubmittedRequest;
import java.util.List;
import java.util.function.Function;

/** The types that become JSON, and the document that each is. None holds a sensitive output. */
final class Documents {
    record Form<T>(Class<T> type, Function<T, Value> document) {}

    static final List<Form<?>> FORMS = List.of(
            new Form<>(Value.class, Function.identity()),
            new Form<>(RequestStatus.class, RequestStatus::toValue),
            new Form<>(
                    SubmittedRequest.class,
                    submitted -> Value.emptyMap()
                            .with("promise", submitted.promise())
                            .with("request", submitted.request().getValue(""))
                            .with("status", submitted.status().toValue())));

    private Documents() {}
}
