package dev.waybill.examples.promises;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.PullRequests;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.util.List;

/** A pull request that is opened, and each forge's token quoted back by its API. */
final class PullRequestScene implements Scene {
    private static final Work WORK = Work.builder()
            .promise("s3")
            .pipeline("configure")
            .resource("default", "assets")
            .files(FileSet.builder().add("assets.tf", "").build())
            .build();

    @Override
    public void play(Stage stage) throws IOException {
        Secret password = stage.plant("a password for Git and its API");
        try (GitRemote remote = GitRemote.create();
                LoopbackServer refusing = LoopbackServer.echoing(422)) {
            remote.commit("Start", "README.md", "");
            remote.requireCredentials("me", password.reveal());
            GitStateStore.Builder store = GitStateStore.builder(remote.giteaUrl())
                    .access(GitAccess.builder()
                            .credentials(GitCredentials.basic("me", password))
                            .build());

            deliver(stage, store.pullRequests(PullRequests.of(Forge.GITEA)));
            remote.pullRequests()
                    .forEach(pull -> stage.show(List.of(pull.description(), remote.commits(pull.branch()))));

            for (Forge forge : List.of(Forge.GITHUB, Forge.GITLAB, Forge.GITEA)) {
                PullRequests.Builder settings = PullRequests.builder(forge)
                        .apiAddress(refusing.address())
                        .credentials(GitCredentials.token(stage.plant("a token for " + forge)));
                store.pullRequests(stage.show(stage.show(settings).build()));
                stage.fails("422", () -> deliver(stage, store));
            }
        }
    }

    private static void deliver(Stage stage, GitStateStore.Builder builder) {
        try (GitStateStore store = stage.show(builder.build())) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(
                            Scheduler.of(List.of(Destination.builder("mobile").build())))
                    .store(store)
                    .build();
            stage.show(stage.show(dispatcher.deliver(WORK)).pullRequest().orElseThrow());
        }
    }
}
