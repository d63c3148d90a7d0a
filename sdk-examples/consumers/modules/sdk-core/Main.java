package example;

import dev.waybill.core.Json;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.Resource;

public final class Main {
    public record Spec(String team) {}

    public static void main(String[] args) {
        Resource request = Resource.of(Yaml.standard().parse("spec: {team: mobile}", "the request"));

        assert Json.parse(request.getValue("spec").toJson()).as(Spec.class).equals(new Spec("mobile"));
    }
}
