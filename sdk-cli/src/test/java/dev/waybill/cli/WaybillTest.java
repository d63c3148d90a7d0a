package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class WaybillTest {
    @Test
    void theHelpListsCommandsAndExitCodes() {
        Invocation help = Invocation.of("--help");

        assertThat(help.exit()).isZero();
        assertThat(help.output()).contains("route", "sync", "gitops", "operator", "Exit codes:");
        assertThat(Waybill.commandLine(Map.of()).getSubcommands().keySet())
                .allSatisfy(
                        name -> assertThat(Invocation.of(name, "--help").exit()).isZero());
    }

    @Test
    void itKnowsItsVersion() {
        assertThat(Invocation.of("--version").output()).startsWith("waybill ");
    }

    @Test
    void completionKnowsTheFlagsOfEachCommand() {
        assertThat(Invocation.of("completion").output()).contains("--manifests", "--in-cluster", "--destinations");
    }

    @Test
    void anOptionThatWouldHaveNoEffectOnJobsIsRefused() {
        assertThat(Invocation.of("operator", "--max-jobs=3").output()).contains("Missing required", "--job-image");
        assertThat(Invocation.of("operator", "--job-image=ours:1", "--env=TOKEN")
                        .output())
                .contains("its variables from --job-template");
    }

    @Test
    void nothingRunsByDefault() {
        assertThat(Invocation.of().exit()).isEqualTo(2);
        assertThat(Invocation.of("gitops").output()).contains("Give --manifests and --state");
        Invocation sync = Invocation.of("sync", "--manifests", "any.yaml");
        assertThat(sync.exit()).isEqualTo(2);
        assertThat(sync.output()).contains("no default server");
    }
}
