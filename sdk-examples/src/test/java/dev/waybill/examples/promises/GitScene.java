package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitHubApp;
import dev.waybill.gitstate.GitSource;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.GitStateStoreManifest;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;

/** Every kind of Git credential, accepted, refused, quoted back and malformed. */
final class GitScene implements Scene {
    @Override
    public void play(Stage stage) throws IOException, GeneralSecurityException {
        try (GitRemote remote = GitRemote.create();
                LoopbackServer refusing = LoopbackServer.echoing(403);
                LoopbackServer silent = LoopbackServer.hangingUp()) {
            deliver(stage, remote);
            Secret key = stage.plantKey("a GitHub App's key");
            sendEverySecret(stage, refusing.address(), key, "403");
            sendEverySecret(stage, silent.address(), key, "");
            useInstallationToken(stage, refusing.address(), key);
            misspell(stage, refusing.address().getAuthority(), key);
        }
    }

    private static void deliver(Stage stage, GitRemote remote) {
        Secret password = stage.plant("a working password");
        remote.requireCredentials("me", password.reveal());
        String url = remote.httpUrl().replace("://", "://me:" + URLEncoder.encode(password.reveal(), UTF_8) + "@");
        Work work = Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", "assets")
                .files(FileSet.builder().add("assets.tf", "").build())
                .build();
        try (GitStateStore store = stage.show(GitStateStore.builder(url).build())) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(
                            Scheduler.of(List.of(Destination.builder("mobile").build())))
                    .store(store)
                    .build();
            remote.faults().rejectNextPush("protected");
            stage.fails("protected", () -> dispatcher.deliver(work));
            remote.faults().cutNextPushAfterAccepting();
            stage.show(stage.show(dispatcher.deliver(work)).placements());
            GitSource source = stage.show(GitSource.parse("git::" + url + "?ref=main", GitAccess.anonymous()));
            stage.show(List.of(source.url(), source.revision()));
            remote.requireCredentials("me", "rotated");
            stage.fails("401", () -> dispatcher.withdraw(work.id()));
        }
        stage.show(remote.commits());
        remote.files().writeTo(stage.stored());
    }

    private static void sendEverySecret(Stage stage, URI server, Secret key, String expected) {
        String url = server + "/state.git";
        for (GitCredentials credentials : List.of(
                GitCredentials.basic("me", stage.plant("a Git password")),
                GitCredentials.token(stage.plant("a Git token")),
                GitCredentials.bearerToken(stage.plant("a Git bearer token")),
                GitCredentials.gitHubApp(stage.show(app(server, key))))) {
            stage.fails(expected, source(url, stage.show(credentials))::revision);
        }
        String token = URLEncoder.encode(stage.plant("a token as a URL's user").reveal(), UTF_8);
        GitSource withToken =
                GitSource.builder(url.replace("://", "://" + token + "@")).build();
        stage.fails(expected, stage.show(withToken)::revision);

        GitStateStoreManifest manifest = stage.show(GitStateStoreManifest.fromManifest(
                Yaml.standard().parse("""
                apiVersion: platform.kratix.io/v1alpha1
                kind: GitStateStore
                metadata: {name: default}
                spec: {url: "%s", secretRef: {name: git, namespace: default}}
                """.formatted(url.replace("://", "://" + token + "@")), "store.yaml")));
        Map<String, Secret> keys = Map.of("username", Secret.of("me"), "password", stage.plant("a store's Secret"));
        try (GitStateStore store = manifest.storeBuilder(keys).maxRetries(0).build()) {
            stage.fails(expected, store::head);
        }
        stage.fails("password", () -> manifest.storeBuilder(Map.of("pasword", stage.plant("a misspelt key"))));
    }

    private static void useInstallationToken(Stage stage, URI server, Secret key) throws IOException {
        Secret token = stage.plant("an installation token");
        for (String expiry : List.of("2100-01-01T00:00:00Z", "never")) {
            try (LoopbackServer api = new LoopbackServer(exchange -> {
                stage.watch(
                        "a GitHub App's assertion",
                        exchange.getRequestHeaders().getFirst("Authorization").substring("Bearer ".length()));
                exchange.sendResponseHeaders(201, 0);
                exchange.getResponseBody()
                        .write(Value.of(Map.of("token", token.reveal(), "expires_at", expiry))
                                .toJson()
                                .getBytes(UTF_8));
            })) {
                GitSource source = source(server + "/state.git", GitCredentials.gitHubApp(app(api.address(), key)));
                stage.fails(expiry.equals("never") ? "expiry" : "403", source::revision);
            }
        }
    }

    private static void misspell(Stage stage, String host, Secret key) {
        String password = stage.plant("a malformed URL's password").reveal();
        for (String form : List.of(
                "http://me:%s@%s/a.git",
                "http://me:%s#@%s/a.git",
                "ftp://me:%s@%s/a.git",
                "ssh://me:%s@%s/a.git",
                "me:%s@%s/a.git",
                "http:/me:%s@%s/a.git",
                "s3::http://me:%s@%s/a",
                "http://%2$s/a.git?sshkey=%1$s",
                "http://%2$s/a.git?access_token=%1$s")) {
            String address = form.formatted(password, host);
            stage.fails(
                    "",
                    () -> stage.show(GitSource.parse(address, GitAccess.anonymous()))
                            .revision());
        }
        Secret twoLines = Secret.of(stage.plant("a token with a line break").reveal() + "\nmore");
        stage.fails(
                "",
                () -> source("http://" + host + "/a.git", GitCredentials.bearerToken(twoLines))
                        .revision());
        stage.fails(
                "key",
                () -> app(URI.create("http://" + host), Secret.of(key.reveal().replace("MII", "!"))));
    }

    private static GitHubApp app(URI api, Secret key) {
        return GitHubApp.builder()
                .appId("1")
                .installationId("2")
                .privateKey(key)
                .apiAddress(api)
                .build();
    }

    private static GitSource source(String url, GitCredentials credentials) {
        return GitSource.builder(url)
                .access(GitAccess.builder().credentials(credentials).build())
                .build();
    }
}
