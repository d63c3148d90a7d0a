package example;

import dev.waybill.pipeline.Resource;
import dev.waybill.promise.Promise;
import dev.waybill.promise.PromiseStep;
import dev.waybill.schema.Default;
import dev.waybill.schema.Matches;
import java.util.Map;

public final class Main {
    public record Spec(
            @Matches("[a-z]+") String team, @Default("20") int gigabytes) {}

    public static void main(String[] args) {
        Promise promise = Promise.builder("database")
                .api("example.com", "Database", Spec.class)
                .image("database:1")
                .resourceConfigure(PromiseStep.of("configure", Main.class))
                .build();
        Resource request = promise.schema().admit(Resource.of("default", "orders", Map.of("team", "mobile")));

        assert request.getValue("spec").as(Spec.class).equals(new Spec("mobile", 20));
    }
}
