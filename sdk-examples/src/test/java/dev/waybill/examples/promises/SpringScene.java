package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.gitstate.GitStateStore;
import dev.waybill.spring.WaybillAutoConfiguration;
import dev.waybill.spring.internal.beans.WaybillProperties;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.util.Map;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** Each property that holds a secret, in an application that starts and in one that cannot. */
final class SpringScene implements Scene {
    @Override
    public void play(Stage stage) throws IOException {
        try (LoopbackServer refusing = LoopbackServer.echoing(403);
                AnnotationConfigApplicationContext context = application(Map.of(
                        "waybill.tfe.address", refusing.address().toString(),
                        "waybill.tfe.token", stage.plant("waybill.tfe.token").reveal(),
                        "waybill.store.url", refusing.address() + "/state.git",
                        "waybill.store.password",
                                stage.plant("waybill.store.password").reveal()))) {
            context.refresh();
            stage.show(context.getBean(WaybillProperties.class));
            stage.fails(
                    "403",
                    () -> stage.show(context.getBean(TfeClient.class))
                            .workspaces()
                            .read("ws-1"));
            stage.fails("403", stage.show(context.getBean(GitStateStore.class))::head);
        }

        try (AnnotationConfigApplicationContext context = application(Map.of(
                "waybill.store.url",
                "ftp://me:" + stage.plant("waybill.store.url").reveal() + "@127.0.0.1:1/a.git",
                "waybill.store.ssh-key",
                stage.plant("waybill.store.ssh-key").reveal()))) {
            assertThatThrownBy(context::refresh)
                    .hasMessageContaining("waybillStateStore")
                    .satisfies(failure -> failure.printStackTrace(System.out));
        }
    }

    private static AnnotationConfigApplicationContext application(Map<String, Object> properties) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("scene", properties));
        context.register(WaybillAutoConfiguration.class);
        return context;
    }
}
