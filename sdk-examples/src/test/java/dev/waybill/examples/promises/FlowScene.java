package dev.waybill.examples.promises;

import dev.waybill.core.Secret;
import dev.waybill.flow.Flow;
import dev.waybill.flow.FlowService;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.testkit.FlowFixture;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.tfe.RunFollower;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A request with a secret, through a service whose database and Git repository are searched afterwards. */
final class FlowScene implements Scene {
    @Override
    public void play(Stage stage) {
        Secret password = stage.plant("a request's secret");
        CompletableFuture<RequestStatus> ended = new CompletableFuture<>();
        try (FlowFixture fixture = FlowFixture.builder().workspace("mobile").start()) {
            Flow flow = fixture.flow("database")
                    .pipeline(
                            "configure",
                            ModulePipeline.builder("../database")
                                    .secretInput("password", "spec.password")
                                    .build())
                    .secrets(reference -> Optional.of(password))
                    .build();
            try (FlowService service = FlowService.builder(stage.stored().resolve("database"))
                    .add(stage.show(flow))
                    .listener(request -> {
                        if (stage.show(request).status().phase().isFinal()) {
                            ended.complete(request.status());
                        }
                    })
                    .start()) {
                service.submit("database", Resource.of("default", "orders", Map.of("password", "vault/orders")));
                if (!ended.join().phase().equals(RequestPhase.READY)) {
                    throw new AssertionError(ended.join());
                }
                Secret key = stage.plant("a webhook's key");
                stage.fails("ignature", () -> service.wake(new byte[1], "00", key));
                stage.fails(
                        "ignature",
                        () -> RunFollower.builder(fixture.tfe()).build().wake(new byte[1], "00", key));
            }
            fixture.remote().files().writeTo(stage.stored().resolve("repository"));
        }
    }
}
