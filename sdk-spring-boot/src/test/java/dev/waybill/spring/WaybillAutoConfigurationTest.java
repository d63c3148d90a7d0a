package dev.waybill.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.flow.Flow;
import dev.waybill.flow.FlowService;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.SubmittedRequest;
import dev.waybill.flow.testkit.FlowFixture;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Work;
import dev.waybill.spring.internal.beans.WaybillProperties;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.testkit.GitPullRequest;
import dev.waybill.testkit.GitRemote;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.hsqldb.jdbc.JDBCDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.EventListener;

class WaybillAutoConfigurationTest {
    private static final ApplicationContextRunner EMPTY =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(WaybillAutoConfiguration.class));

    @RegisterExtension
    static final FlowFixture FIXTURE = FlowFixture.builder().workspace("mobile").start();

    @TempDir
    Path folder;

    @Test
    void withNoPropertiesThereIsNoClientAndNoService() {
        EMPTY.run(
                context -> assertThat(context).doesNotHaveBean(TfeClient.class).doesNotHaveBean(FlowService.class));
    }

    @Test
    void aFlowFromPropertiesPublishesItsStatusAndStopsWithTheApplication() {
        CompletableFuture<SubmittedRequest> ended = new CompletableFuture<>();
        AtomicReference<FlowService> service = new AtomicReference<>();

        withAFlow().withPropertyValues("waybill.service.directory=" + folder).run(context -> {
            context.addApplicationListener(ApplicationListener.forPayload(event -> {
                if (event instanceof SubmittedRequest request
                        && request.status().phase().isFinal()) {
                    ended.complete(request);
                }
            }));
            service.set(context.getBean(FlowService.class));
            service.get().submit("database", Resource.of("default", "orders", Map.of("size", "small")));

            assertThat(ended.get().status().phase()).as("%s", ended.get()).isEqualTo(RequestPhase.READY);
            assertThat(FIXTURE.remote().files().text("mobile/database__configure__default__orders.module.tf.json"))
                    .contains("instance_Size");
            assertThat(context.getBean(WaybillProperties.class).toString())
                    .doesNotContain(FIXTURE.server().token().reveal());
        });

        assertThat(service.get().isHealthy()).isFalse();
    }

    /** As after a restart, when the service carries on while other beans are still being made. */
    @Test
    void aStatusThatChangesDuringTheStartReachesTheListeners() {
        Flow refusing = FIXTURE.flow("queue")
                .pipeline("configure", sdk -> sdk.readResourceInput().getValue("spec.missing"))
                .build();

        EMPTY.withBean(Flow.class, () -> refusing)
                .withBean(SlowToStart.class)
                .withPropertyValues("waybill.service.directory=" + folder, "waybill.service.threads=1")
                .run(context -> assertThat(context.getBean(SlowToStart.class).first)
                        .succeedsWithin(Duration.ofMinutes(1))
                        .isEqualTo("first"));
    }

    static class SlowToStart {
        final CompletableFuture<String> first = new CompletableFuture<>();

        SlowToStart(FlowService service) throws InterruptedException {
            for (String name : List.of("first", "second")) {
                service.submit("queue", Resource.of("default", name, Map.of()));
                while (!service.status("queue", "default", name)
                        .orElseThrow()
                        .phase()
                        .isFinal()) {
                    Thread.sleep(20);
                }
            }
        }

        @EventListener
        void hear(SubmittedRequest changed) {
            first.complete(changed.request().getName());
        }
    }

    @Test
    void aFlowMayBeABean() {
        Pipeline pipeline = ModulePipeline.builder("../modules/cache").build();

        EMPTY.withBean(
                        Flow.class,
                        () -> FIXTURE.flow("cache")
                                .pipeline("configure", pipeline)
                                .build())
                .withPropertyValues("waybill.service.directory=" + folder)
                .run(context -> assertThat(context.getBean(FlowService.class).list("cache"))
                        .isEmpty());
    }

    @Test
    void aStoreFromPropertiesDeliversByPullRequest() throws IOException {
        Work work = Work.builder()
                .promise("database")
                .pipeline("configure")
                .resource("shop", "orders")
                .files(FileSet.builder().add("orders.tf", "").build())
                .build();
        try (GitRemote remote = GitRemote.create()) {
            remote.commit("Start", "README.md", "State");
            ApplicationContextRunner protectedBranch = withDestinations()
                    .withPropertyValues(
                            "waybill.store.url=" + remote.giteaUrl(), "waybill.store.pull-requests.forge=gitea");

            protectedBranch.run(context -> context.getBean(Dispatcher.class).deliver(work));

            assertThat(remote.pullRequests()).singleElement().matches(GitPullRequest::isOpen);
            assertThat(remote.files().paths()).containsExactly("README.md");

            protectedBranch
                    .withPropertyValues("waybill.store.pull-requests.merge=squash")
                    .run(context -> context.getBean(Dispatcher.class).deliver(work));

            assertThat(remote.files().paths()).contains("mobile/orders.tf");
        }
    }

    @Test
    void aStoreOfAnyKindMayBeABean() throws IOException {
        try (GitRemote remote = GitRemote.create()) {
            withDestinations()
                    .withPropertyValues("waybill.store.url=" + folder.resolve("unused.git"))
                    .withBean(
                            StateStore.class,
                            () -> GitStateStore.builder(remote.httpUrl()).build())
                    .run(context -> assertThat(context.getBean(Dispatcher.class).stores())
                            .containsExactly(context.getBean(StateStore.class)));
        }
    }

    @Test
    void aPropertyThatWouldHaveNoEffectIsRefused() {
        EMPTY.withPropertyValues("waybill.store.url=" + folder, "waybill.store.pull-requests.merge=squash")
                .run(context ->
                        assertThat(context).getFailure().hasMessageContaining("waybill.store.pull-requests.forge"));
        EMPTY.withBean("own", Pipeline.class, () -> sdk -> {})
                .withPropertyValues(
                        "waybill.service.directory=" + folder,
                        "waybill.flows.database.pipeline=own",
                        "waybill.flows.database.selectors.workspace=spec.team")
                .run(context -> assertThat(context).getFailure().hasMessageContaining("either a module"));
    }

    @Test
    void aDatabaseInMemoryIsRefused() {
        JDBCDataSource inMemory = new JDBCDataSource();
        inMemory.setUrl("jdbc:hsqldb:mem:unasked");

        withAFlow()
                .withBean(DataSource.class, () -> inMemory)
                .run(context -> assertThat(context).getFailure().hasMessageContaining("would lose every request"));
    }

    @Test
    void aMissingOrMisspeltPropertyIsNamed() {
        EMPTY.withPropertyValues("waybill.flows.database.module=./database", "waybill.service.directory=" + folder)
                .run(context -> assertThat(context).getFailure().hasMessageContaining("waybill.destinations"));
        withAFlow()
                .withPropertyValues("waybill.flows.database.aproval=manual")
                .run(context ->
                        assertThat(context).getFailure().hasStackTraceContaining("waybill.flows.database.aproval"));
    }

    @Test
    void bothJacksonsKeepAValueExact() {
        String json = "[{\"price\":0.10000000000000000001,\"none\":null},true]";

        EMPTY.run(context -> {
            var two = new com.fasterxml.jackson.databind.ObjectMapper()
                    .registerModule(context.getBean(com.fasterxml.jackson.databind.Module.class));
            var three = tools.jackson.databind.json.JsonMapper.builder()
                    .addModule(context.getBean(tools.jackson.databind.JacksonModule.class))
                    .build();

            assertThat(Json.parse(two.writeValueAsString(two.readValue(json, Value[].class))))
                    .isEqualTo(Json.parse(json));
            assertThat(Json.parse(three.writeValueAsString(three.readValue(json, Value[].class))))
                    .isEqualTo(Json.parse(json));
        });
    }

    private ApplicationContextRunner withDestinations() throws IOException {
        Path file = Files.writeString(folder.resolve("destinations.yaml"), """
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata: {name: mobile}
                spec: {path: mobile, filepath: {mode: none}}
                """);
        return EMPTY.withPropertyValues("waybill.destinations=" + file);
    }

    private static ApplicationContextRunner withAFlow() {
        return EMPTY.withBean(Dispatcher.class, FIXTURE::dispatcher)
                .withPropertyValues(
                        "waybill.tfe.address=" + FIXTURE.server().address(),
                        "waybill.tfe.token=" + FIXTURE.server().token().reveal(),
                        "waybill.tfe.organization=" + FIXTURE.server().organization(),
                        "waybill.flows.database.module=../modules/database",
                        "waybill.flows.database.inputs.instance_Size=spec.size",
                        "waybill.flows.database.poll-interval=50ms");
    }
}
