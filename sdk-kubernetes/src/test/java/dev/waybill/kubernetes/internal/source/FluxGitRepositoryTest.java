package dev.waybill.kubernetes.internal.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitSource;
import dev.waybill.testing.Gitea;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FluxGitRepositoryTest {
    private static final String NOWHERE = "https://git.invalid/infra.git";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interval: 1m, provider: generic, recurseSubmodules: false | master
            ref: {branch: main, tag: ''}                              | main
            ref: {branch: main, tag: v1}                              | v1
            ref: {tag: v1, semver: 1.x, name: refs/pull/7/head}       | refs/pull/7/head
            ref: {name: refs/heads/main, commit: abcdef0}             | abcdef0
            """)
    void choosesTheRevisionAsFluxDoes(String fields, String ref) {
        assertThat(read(NOWHERE, fields, Map.of()).ref()).contains(ref);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            verify: {mode: HEAD}         | spec.verify
            ref: {tag: v1, semver: 1.x}  | spec.ref.semver
            ignore: '*.md'               | spec.ignore
            recurseSubmodules: true      | spec.recurseSubmodules
            provider: github             | spec.provider
            suspend: true                | spec.suspend
            somethingNew: true           | spec.somethingNew
            secretRef: {name: missing}   | does not exist
            secretRef: {name: git}       | its keys are [token]
            """)
    void refusesByNameWhatItCannotHonour(String fields, String problem) {
        assertThatThrownBy(() -> read(NOWHERE, fields, Map.of("token", Secret.of("hunter2"))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(problem)
                .hasMessageNotContaining("hunter2");
    }

    @Nested
    class AgainstGitea {
        @RegisterExtension
        final Gitea gitea = new Gitea();

        @Test
        void logsInWithAPasswordOrABearerToken() {
            String fields = "ref: {branch: main}, secretRef: {name: git}";
            Map<String, Secret> basic = Map.of(
                    "username", Secret.of(Gitea.user() + "\r\n"),
                    "password", Secret.of(Gitea.password().reveal() + "\n"));
            Map<String, Secret> bearer = Map.of("bearerToken", gitea.newToken("read:repository"));

            assertThat(read(gitea.httpUrl(), fields, basic).revision()).contains(gitea.head());
            assertThat(read(gitea.httpUrl(), fields, bearer).revision()).contains(gitea.head());
        }
    }

    private static GitSource read(String url, String fields, Map<String, Secret> secret) {
        return FluxGitRepository.read(
                        Yaml.standard().parse("spec: {url: '%s', %s}".formatted(url, fields), "GitRepository infra"),
                        name -> Optional.of(secret).filter(keys -> name.equals("git")))
                .build();
    }
}
