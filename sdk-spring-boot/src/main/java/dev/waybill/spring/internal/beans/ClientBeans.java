package dev.waybill.spring.internal.beans;

import static dev.waybill.spring.internal.beans.WaybillProperties.ifSet;
import static dev.waybill.spring.internal.beans.WaybillProperties.required;

import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.PullRequests;
import dev.waybill.gitstate.StateStore;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.spring.internal.beans.WaybillProperties.PullRequestSettings;
import dev.waybill.terraform.CliEngine;
import dev.waybill.tfe.TfeClient;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/** What flows are built on. Nothing here has a default address. */
@Configuration(proxyBeanMethods = false)
public class ClientBeans {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("waybill.tfe.address")
    TfeClient waybillTfeClient(WaybillProperties properties, BeanFactory beans) {
        WaybillProperties.Tfe tfe = properties.tfe();
        TfeClient.Builder client = TfeClient.builder().address(required(tfe.address(), "tfe.address"));
        ifSet(tfe.token(), client::token);
        ifSet(tfe.caCertificates(), client::caCertificates);
        if (ClassUtils.isPresent("io.micrometer.core.instrument.MeterRegistry", TfeClient.class.getClassLoader())) {
            Meters.giveTo(client, beans);
        }
        return client.build();
    }

    @Bean
    @ConditionalOnMissingBean(StateStore.class)
    @ConditionalOnProperty("waybill.store.url")
    GitStateStore waybillStateStore(WaybillProperties properties) {
        WaybillProperties.Store settings = properties.store();
        GitAccess.Builder access = GitAccess.builder();
        ifSet(settings.password(), password -> access.credentials(GitCredentials.basic(settings.username(), password)));
        ifSet(settings.sshKey(), key -> access.credentials(GitCredentials.sshKey(key)));
        ifSet(settings.knownHosts(), access::knownHosts);
        ifSet(settings.caCertificates(), access::caCertificates);
        GitStateStore.Builder store = GitStateStore.builder(
                        required(settings.url(), "store.url").reveal())
                .access(access.build());
        ifSet(settings.branch(), store::branch);
        ifSet(settings.path(), store::path);
        ifSet(settings.pullRequests(), pulls -> store.pullRequests(pullRequests(pulls, settings)));
        return store.build();
    }

    private static PullRequests pullRequests(PullRequestSettings settings, WaybillProperties.Store store) {
        PullRequests.Builder pulls =
                PullRequests.builder(Forge.parse(required(settings.forge(), "store.pull-requests.forge")));
        ifSet(settings.apiAddress(), pulls::apiAddress);
        ifSet(settings.merge(), kind -> pulls.merge(mergeMethod(kind)));
        // The API takes the password even where Git takes an SSH key.
        ifSet(store.password(), password -> pulls.credentials(GitCredentials.basic(store.username(), password)));
        return pulls.build();
    }

    private static MergeMethod mergeMethod(WaybillProperties.MergeKind kind) {
        return switch (kind) {
            case MERGE -> MergeMethod.MERGE;
            case SQUASH -> MergeMethod.SQUASH;
            case REBASE -> MergeMethod.REBASE;
        };
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("waybill.destinations")
    Dispatcher waybillDispatcher(WaybillProperties properties, ObjectProvider<StateStore> store) {
        return Dispatcher.builder()
                .scheduler(Scheduler.of(Destination.readAll(required(properties.destinations(), "destinations"))))
                .store(required(store.getIfAvailable(), "store.url"))
                .build();
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("waybill.cli.directory")
    CliEngine waybillCliEngine(WaybillProperties properties) {
        CliEngine.Builder engine = CliEngine.builder(required(properties.cli().directory(), "cli.directory"));
        ifSet(properties.cli().binary(), engine::binary);
        properties.cli().environment().forEach(engine::inheritEnvironment);
        return engine.build();
    }

    /** A class of its own, which is loaded only if Micrometer is there. */
    private static final class Meters {
        static void giveTo(TfeClient.Builder client, BeanFactory beans) {
            beans.getBeanProvider(MeterRegistry.class).ifUnique(client::meterRegistry);
        }
    }
}
