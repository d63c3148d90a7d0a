package dev.waybill.kubernetes.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Sleeper;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.Tls;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** Creates Secrets as the pod's account, which is all that a Job asks of the API server. A whole client starts slowly. */
final class Outbox {
    private static final Path ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
    private static final Backoff BACKOFF = Backoff.doubling(Duration.ofMillis(250), Duration.ofSeconds(15));
    private static final int TIMEOUT_MILLIS = 30_000;

    private final String namespace;
    private final URI secrets;
    private final SSLSocketFactory tls;

    Outbox(String namespace) throws IOException {
        this.namespace = namespace;
        String host = System.getenv("KUBERNETES_SERVICE_HOST");
        if (host == null || !Files.exists(ACCOUNT.resolve("token"))) {
            throw new WaybillException("The pod has no token of its service account; let it be mounted.");
        }
        secrets = URI.create("https://%s:%s/api/v1/namespaces/%s/secrets"
                .formatted(
                        host.contains(":") ? "[" + host + "]" : host,
                        System.getenv("KUBERNETES_SERVICE_PORT"),
                        namespace));
        tls = Tls.context(Files.readString(ACCOUNT.resolve("ca.crt"))).getSocketFactory();
    }

    /**
     * Creates a parcel of one chunk. False if it exists, even if only because the answer to an earlier attempt was lost.
     * A refusal is final.
     */
    boolean claim(Parcel parcel, byte[] content, Map<String, String> labels, Duration patience) {
        return create(parcel.secrets(content, labels).get(0), Deadline.after(patience, Clock.systemUTC()), false);
    }

    /** Creates a parcel, and outwaits even a refusal, since someone may yet mend the account's rights or its quota. */
    void send(Parcel parcel, byte[] content, Map<String, String> labels, Duration patience) {
        Deadline deadline = Deadline.after(patience, Clock.systemUTC());
        parcel.secrets(content, labels).forEach(secret -> create(secret, deadline, true));
    }

    private boolean create(Value secret, Deadline deadline, boolean outwaitsRefusal) {
        for (int attempt = 1; ; attempt++) {
            String problem;
            boolean refused = false;
            try {
                Answer answer = post(secret);
                if (answer.code() == HttpURLConnection.HTTP_CREATED) {
                    return true;
                }
                // A quota that is being counted also answers with a conflict.
                if (answer.code() == HttpURLConnection.HTTP_CONFLICT
                        && answer.body().contains("AlreadyExists")) {
                    return false;
                }
                refused = answer.code() == HttpURLConnection.HTTP_FORBIDDEN;
                problem = answer.code() + " " + Text.oneLine(answer.body());
            } catch (IOException e) {
                problem = e.toString();
            }
            String message = "The Job could not create Secret %s. Its account needs to create Secrets in %s: %s"
                    .formatted(secret.get("metadata.name").asString(), namespace, problem);
            if (deadline.hasPassed() || (refused && !outwaitsRefusal)) {
                throw new WaybillException(message);
            }
            System.err.println(message);
            try {
                Sleeper.system().sleep(BACKOFF.after(attempt));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new WaybillException(message, e);
            }
        }
    }

    private record Answer(int code, String body) {}

    private Answer post(Value secret) throws IOException {
        HttpsURLConnection connection = (HttpsURLConnection) secrets.toURL().openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(tls);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "application/json");
        // The kubelet replaces the token before it expires.
        connection.setRequestProperty(
                "Authorization",
                "Bearer " + Files.readString(ACCOUNT.resolve("token")).strip());
        try (OutputStream out = connection.getOutputStream()) {
            out.write(secret.toJson().getBytes(UTF_8));
        }
        int code = connection.getResponseCode();
        boolean failed = code >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream in = failed ? connection.getErrorStream() : connection.getInputStream()) {
            // After a success it is the Secret itself, which is read only so that the connection can be used again.
            byte[] body = in == null ? new byte[0] : in.readAllBytes();
            return new Answer(code, failed ? new String(body, UTF_8) : "");
        }
    }
}
