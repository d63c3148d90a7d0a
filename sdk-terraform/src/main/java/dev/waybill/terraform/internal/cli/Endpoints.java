package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.Tls;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.Hooks.HealthCheck;
import dev.waybill.terraform.internal.description.Hooks.Webhook;
import dev.waybill.terraform.internal.description.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.HttpsURLConnection;

/** Calls a manifest's webhooks and health checks. An address may hold a secret, so no message repeats one. */
record Endpoints(Operation operation, Processes processes) {
    private static final Duration WEBHOOK_TIMEOUT = Duration.ofMinutes(2);
    private static final int LONGEST_REPLY = 1 << 20;
    private static final int LONGEST_REASON = 2000;
    private static final long POLL_MILLIS = 40;

    /** Throws unless every webhook agrees to the plan, which is Terraform's whole JSON document. */
    void review(Value plan) {
        for (Webhook hook : operation.unit().hooks().webhooks()) {
            URI url = URI.create(hook.url());
            String what = "The webhook at " + url.getHost();
            processes.announce("Asking the webhook at " + url.getHost());
            Value payload = hook.object().isNull()
                    ? plan
                    : hook.sendsPlan() ? hook.object().with("status.tfplan", plan) : hook.object();
            Optional<String> objection = await(what, WEBHOOK_TIMEOUT, () -> objectionIn(post(url, payload), hook));
            if (objection.isPresent()) {
                String reason = processes.masker().mask(objection.get());
                throw new UnitException(what + " refused the plan of unit " + name() + ": "
                        + reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
            }
        }
    }

    /** Throws unless every health check passes. */
    void checkHealth(Outputs outputs) {
        for (HealthCheck check : operation.unit().hooks().healthChecks()) {
            processes.announce("Checking the health of " + check.name());
            Map<String, String> texts = new HashMap<>();
            outputs.forEach(output -> texts.put(output.name(), output.secret().reveal()));
            check.aliases()
                    .forEach((alias, name) -> outputs.find(name)
                            .ifPresent(
                                    output -> texts.put(alias, output.secret().reveal())));
            String what = "The state matches the configuration, but health check " + Text.quote(check.name());
            await(what, check.timeout(), () -> {
                probe(check, Template.parse(check.target()).render(Value.of(texts)));
                return check;
            });
        }
    }

    private static Optional<String> objectionIn(Value reply, Webhook hook) {
        String verdict = Template.parse(hook.test()).render(reply).strip();
        if (List.of("true", "yes").contains(verdict)) {
            return Optional.empty();
        }
        String plain = "its testExpression gave " + Text.quote(verdict);
        try {
            return Optional.of(Template.parse(hook.errorMessage()).render(reply))
                    .filter(message -> !message.isBlank())
                    .or(() -> Optional.of(plain));
        } catch (InvalidInputException e) {
            return Optional.of(plain);
        }
    }

    private Value post(URI url, Value payload) throws IOException {
        HttpURLConnection connection = open(url, WEBHOOK_TIMEOUT);
        try {
            byte[] body = payload.toJson().getBytes(UTF_8);
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setDoOutput(true);
            connection.setFixedLengthStreamingMode(body.length);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
            requireStatusUpTo(HttpURLConnection.HTTP_OK, connection);
            try (InputStream in = connection.getInputStream()) {
                byte[] reply = in.readNBytes(LONGEST_REPLY + 1);
                if (reply.length > LONGEST_REPLY) {
                    throw new InvalidInputException("its reply is longer than 1 MiB");
                }
                return Json.parse(reply, "its reply");
            }
        } finally {
            connection.disconnect();
        }
    }

    private void probe(HealthCheck check, String target) throws IOException {
        URI address = URI.create(check.tcp() ? "tcp://" + target : target);
        if (check.tcp()) {
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), millis(check.timeout()));
            }
            return;
        }
        HttpURLConnection connection = open(address, check.timeout());
        try {
            requireStatusUpTo(HttpURLConnection.HTTP_BAD_REQUEST - 1, connection);
        } finally {
            connection.disconnect();
        }
    }

    private HttpURLConnection open(URI url, Duration timeout) throws IOException {
        if (!"http".equals(url.getScheme()) && !"https".equals(url.getScheme())) {
            throw new InvalidInputException("its address is no HTTP or HTTPS URL");
        }
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setConnectTimeout(millis(timeout));
        connection.setReadTimeout(millis(timeout));
        connection.setRequestProperty("Accept", "*/*");
        Optional<String> authorities = processes.variable("SSL_CERT_FILE");
        if (connection instanceof HttpsURLConnection secure && authorities.isPresent()) {
            secure.setSSLSocketFactory(
                    Tls.context(Files.readString(Path.of(authorities.get()))).getSocketFactory());
        }
        return connection;
    }

    private static void requireStatusUpTo(int highest, HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status < HttpURLConnection.HTTP_OK || status > highest) {
            throw new InvalidInputException("it answered with status " + status);
        }
    }

    /** A socket cannot be interrupted, so the call has a thread of its own, which the socket's timeouts end. */
    private <T> T await(String what, Duration timeout, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task, "waybill-endpoint");
        thread.setDaemon(true);
        thread.start();
        long start = System.nanoTime();
        String problem = "it did not answer in time";
        while (operation.watch().stop().isEmpty()
                && timeout.compareTo(Duration.ofNanos(System.nanoTime() - start)) > 0) {
            try {
                return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                // Look again at the request and the time.
            } catch (InterruptedException e) {
                operation.watch().noteInterrupt();
            } catch (ExecutionException e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                problem = cause instanceof InvalidInputException
                        ? processes.masker().mask(String.valueOf(cause.getMessage()))
                        : "it could not be reached (" + cause.getClass().getSimpleName() + ")";
                break;
            }
        }
        throw new UnitException(what + " failed for unit " + name() + ": "
                + operation
                        .watch()
                        .stop()
                        .map(stop -> "the request " + Processes.describe(stop, operation.request()))
                        .orElse(problem));
    }

    private static int millis(Duration timeout) {
        return (int) Math.max(1, Math.min(Integer.MAX_VALUE, timeout.toMillis()));
    }

    private String name() {
        return Text.quote(operation.unit().name());
    }
}
