package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.admin.AdminSettings;
import dev.waybill.tfe.admin.CostEstimationSettingsOptions;
import dev.waybill.tfe.admin.SamlSettingsOptions;
import dev.waybill.tfe.admin.SmtpSettingsOptions;
import dev.waybill.tfe.admin.TwilioSettingsOptions;
import dev.waybill.tfe.notifications.NotificationOptions;
import dev.waybill.tfe.runtasks.RunTaskOptions;
import dev.waybill.tfe.runtasks.TaskResultOptions;
import dev.waybill.tfe.runtasks.TaskResultStatus;
import dev.waybill.tfe.sshkeys.SshKeyOptions;
import dev.waybill.tfe.state.StateVersionOptions;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.vcs.OAuthClientOptions;
import dev.waybill.tfe.webhooks.NotificationPayload;
import dev.waybill.tfe.webhooks.RunTaskRequest;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Every secret that a request can carry, sent to servers that quote it back or hang up. */
final class TfeClientScene implements Scene {
    @Override
    public void play(Stage stage) throws IOException {
        try (LoopbackServer refusing = LoopbackServer.echoing(422);
                LoopbackServer broken = LoopbackServer.echoing(503);
                LoopbackServer silent = LoopbackServer.hangingUp()) {
            sendEverySecret(stage, refusing.address(), "Echo of");
            sendEverySecret(stage, broken.address(), "Echo of");
            sendEverySecret(stage, silent.address(), "");
            findTokens(stage, refusing.address());
        }
        receiveWebhooks(stage);
    }

    private static void sendEverySecret(Stage stage, URI address, String expected) {
        TfeClient.Builder builder = stage.show(client(address).token(stage.plant("the API token")));
        try (TfeClient tfe = stage.show(builder.build())) {
            List<Runnable> calls = new ArrayList<>(typedCalls(stage, tfe));
            calls.addAll(administration(stage, tfe));
            Secret concealed = stage.plant("a concealed value");
            Secret signed = Secret.of(address + "/object/" + inUrl(stage.plant("a signed path")) + "?signature="
                    + inUrl(stage.plant("a signed query")));
            for (ApiRequest request : List.of(
                    tfe.api().post("/things").body(Value.of(concealed.reveal())).conceal(concealed),
                    tfe.api().get("/things").bearer(stage.plant("a bearer token")),
                    tfe.api().link("GET", signed),
                    tfe.api().signed("PUT", signed).upload(new byte[1]))) {
                calls.add(stage.show(request)::send);
            }
            TaskResultOptions passed =
                    TaskResultOptions.builder().status(TaskResultStatus.PASSED).build();
            calls.add(() -> tfe.taskResults().callback(signed, stage.plant("a run task's access token"), passed));
            calls.forEach(call -> stage.fails(expected, call));
            stage.fails(
                    "",
                    () -> tfe.api()
                            .signed(
                                    "GET",
                                    Secret.of("http://["
                                            + stage.plant("a malformed link").reveal()))
                            .send());
        }
    }

    private static List<Runnable> typedCalls(Stage stage, TfeClient tfe) {
        VariableOptions variable = stage.show(
                VariableOptions.terraform("a").value(stage.plant("a variable")).build());
        VariableOptions marked = stage.show(VariableOptions.env("B")
                .value(stage.plant("a variable marked sensitive").reveal())
                .sensitive(true)
                .build());
        SshKeyOptions key = stage.show(SshKeyOptions.builder()
                .name("key")
                .value(Secret.of("line\n" + stage.plant("an SSH key").reveal() + "\n"))
                .build());
        NotificationOptions notification = stage.show(NotificationOptions.builder()
                .url(stage.plant("a notification's URL"))
                .token(stage.plant("a notification's token"))
                .build());
        OAuthClientOptions oauth = stage.show(OAuthClientOptions.builder()
                .oauthTokenString(stage.plant("an OAuth token"))
                .secret(stage.plant("an OAuth secret"))
                .privateKey(stage.plant("an OAuth private key"))
                .build());
        RunTaskOptions task = stage.show(
                RunTaskOptions.builder().hmacKey(stage.plant("an HMAC key")).build());
        StateVersionOptions state = stage.show(StateVersionOptions.builder()
                .serial(1)
                .state(stage.plant("a state").reveal().getBytes(UTF_8))
                .build());
        return List.of(
                () -> tfe.variables().create("ws-1", variable),
                () -> tfe.variables().update("ws-1", "var-1", marked),
                () -> tfe.variables().updateAll("ws-1", Map.of("var-1", variable, "var-2", marked)),
                () -> tfe.variableSetVariables().create("varset-1", variable),
                () -> tfe.sshKeys().create("acme", key),
                () -> tfe.notificationConfigurations().create("ws-1", notification),
                () -> tfe.oauthClients().create("acme", oauth),
                () -> tfe.oauthTokens().updateSshKey("ot-1", stage.plant("a VCS connection's key")),
                () -> tfe.runTasks().create("acme", task),
                () -> tfe.stateVersions().create("ws-1", state),
                () -> tfe.users().changePassword(stage.plant("the old password"), stage.plant("the new password")));
    }

    private static List<Runnable> administration(Stage stage, TfeClient tfe) {
        AdminSettings settings = tfe.admin().settings();
        CostEstimationSettingsOptions clouds = stage.show(CostEstimationSettingsOptions.builder()
                .awsSecretKey(stage.plant("an AWS key"))
                .gcpCredentials(stage.plant("Google credentials"))
                .azureClientSecret(stage.plant("an Azure secret"))
                .build());
        TwilioSettingsOptions twilio = stage.show(TwilioSettingsOptions.builder()
                .authToken(stage.plant("a Twilio token"))
                .build());
        SamlSettingsOptions saml = stage.show(SamlSettingsOptions.builder()
                .privateKey(stage.plant("a SAML key"))
                .build());
        SmtpSettingsOptions smtp = stage.show(SmtpSettingsOptions.builder()
                .password(stage.plant("an SMTP password"))
                .build());
        Secret emailed = stage.plant("an emailed token");
        return List.of(
                () -> settings.updateCostEstimation(clouds),
                () -> settings.updateTwilio(twilio),
                () -> settings.updateSaml(saml),
                () -> settings.updateSmtp(smtp),
                () -> tfe.emailRecipients().readVerificationPage(emailed),
                () -> tfe.emailRecipients().verify(emailed),
                () -> tfe.emailRecipients().unsubscribe(emailed),
                () -> tfe.emailRecipients().unsubscribeFromProject(emailed, "nc-1"),
                () -> tfe.emailRecipients().unsubscribeFromOrganization(emailed));
    }

    private static void findTokens(Stage stage, URI address) throws IOException {
        Path home = stage.vault();
        Path file = Files.createDirectory(home.resolve(".terraform.d")).resolve("credentials.tfrc.json");
        String credentials = "{\"credentials\": {\"%s\": {\"token\": \"%s\"}}}"
                .formatted(
                        address.getAuthority(),
                        stage.plant("the credentials file").reveal());
        Files.writeString(file, credentials);
        TfeClient.Builder fromFile = client(address).environment(Map.of("HOME", home.toString()));
        for (TfeClient.Builder builder : List.of(
                fromFile,
                client(address).token(() -> stage.plant("a supplied token")),
                client(address)
                        .environment(
                                Map.of("TFE_TOKEN", stage.plant("TFE_TOKEN").reveal())))) {
            try (TfeClient tfe = stage.show(builder).build()) {
                stage.fails("Echo of", tfe.users()::readCurrent);
            }
        }
        Files.writeString(file, credentials.replace(": \"", ": "));
        stage.fails("malformed", fromFile::build);

        Secret unusable = Secret.of(stage.plant("a token with a line break").reveal() + "\nmore");
        stage.fails("token", () -> client(address).token(unusable));
        try (TfeClient tfe = client(address).token(() -> unusable).build()) {
            stage.fails("token", tfe.users()::readCurrent);
            stage.fails("token", () -> tfe.api().get("/things").bearer(unusable).send());
        }
        URI withPassword =
                URI.create("http://me:" + inUrl(stage.plant("the address's password")) + "@" + address.getAuthority());
        stage.fails("", () -> {
            try (TfeClient tfe = client(withPassword).token(Secret.of("any")).build()) {
                stage.show(tfe).users().readCurrent();
            }
        });
    }

    private static void receiveWebhooks(Stage stage) {
        Secret key = stage.plant("a webhook's key");
        byte[] body = Value.of(Map.of(
                        "payload_version", 1,
                        "access_token", stage.plant("a webhook's access token").reveal(),
                        "task_result_callback_url",
                                stage.plant("a callback URL").reveal()))
                .toJson()
                .getBytes(UTF_8);
        stage.fails("ignature", () -> RunTaskRequest.verify(body, "00", key));
        stage.fails("ignature", () -> NotificationPayload.verify(body, "00", key));
        stage.fails("malformed", () -> RunTaskRequest.parseUnverified(Arrays.copyOf(body, body.length - 1)));
        RunTaskRequest request = RunTaskRequest.parseUnverified(body);
        stage.show(List.of(request, request.accessToken(), request.callbackUrl()));
        stage.fails("run_id", request::runId);
    }

    private static TfeClient.Builder client(URI address) {
        return TfeClient.builder()
                .address(address)
                .environment(Map.of())
                .maxRetries(1)
                .sleeper(duration -> {});
    }

    private static String inUrl(Secret secret) {
        return URLEncoder.encode(secret.reveal(), UTF_8);
    }
}
