package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlaceholderTest extends StoreFixture {
    private Dispatcher keeping(String... pathsAndTexts) {
        return Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(
                        team("mobile").build(),
                        team("web").build(),
                        team("quiet").initWorkloads(false).build())))
                .store(store)
                .placeholder(
                        destination -> destination.name().equals("mobile") ? files(pathsAndTexts) : FileSet.empty())
                .build();
    }

    @Test
    void comesWithTheFirstRequestAndOutlivesTheLast() {
        Dispatcher keeping = keeping("provider.tf", "aws");
        keeping.deliver(work("assets", "mobile", "assets.tf", "1"));
        assertThat(content()).containsOnlyKeys("mobile/provider.tf", "mobile/assets.tf");

        keeping.withdraw(id("assets"));

        assertThat(tree(remote)).isEqualTo(Map.of("mobile/provider.tf", "aws"));
        assertThat(remote.commits()).hasSize(2);
    }

    @Test
    void isWrittenByTheWithdrawalThatWouldEmptyTheDirectory() {
        dispatcher.deliver(work("assets", "mobile", "provider.tf", "the request's own"));

        keeping("provider.tf", "aws").withdraw(id("assets"));

        assertThat(tree(remote)).isEqualTo(Map.of("mobile/provider.tf", "aws"));
    }

    @Test
    void staysInTheDirectoryThatAMoveEmpties() {
        dispatcher.deliver(work("assets", "mobile", "assets.tf", "1"));

        keeping("provider.tf", "aws").deliver(work("assets", "web", "assets.tf", "1"), MOVE);

        assertThat(content()).containsOnlyKeys("mobile/provider.tf", "web/assets.tf");
    }

    @Test
    void cannotBeOverwrittenByARequest() {
        DeliveryOptions overwrite =
                DeliveryOptions.builder().overwriteUnowned(true).build();

        assertRefused(
                        remote,
                        NOT_OWNER,
                        () -> keeping("provider.tf", "aws")
                                .deliver(work("assets", "mobile", "provider.tf", "x"), overwrite))
                .hasMessageContaining("placeholder");
    }

    @Test
    void followsItsConfigurationUntilAPersonEditsIt() {
        Work work = work("assets", "mobile", "assets.tf", "1");
        keeping("a.tf", "1", "b.tf", "1", "c.tf", "1").deliver(work);
        remote.commit("Pin", "mobile/c.tf", "pinned");

        Delivery delivery = keeping("b.tf", "2", "c.tf", "2").deliver(work);

        assertThat(content()).isEqualTo(Map.of("mobile/assets.tf", "1", "mobile/b.tf", "2", "mobile/c.tf", "pinned"));
        assertThat(commitOf(delivery)).isEqualTo(head());
    }

    @Test
    void preparingGivesEachDestinationItsPlaceholderOrItsCanariesOnce() {
        store.writeCanaries(team("quiet").build());
        Dispatcher keeping = keeping("provider.tf", "aws");

        assertThat(keeping.prepare()).hasSize(5);
        assertThat(keeping.prepare()).isEmpty();

        assertThat(content())
                .containsOnlyKeys(
                        "mobile/provider.tf", "web/kratix-canary-configmap.yaml", "web/kratix-canary-namespace.yaml");
        assertThat(remote.commits()).hasSize(2);
    }
}
