package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The archive that Flux's source-controller has published for a source. Nothing is unpacked before its digest matches. */
final class FluxArtifact implements Source {
    private static final Pattern DIGEST = Pattern.compile("sha(256|384|512):([0-9a-f]+)");
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final String origin;
    private final Value artifact;
    private final SourceLimits limits;

    /** {@code artifact} is the source's {@code status.artifact}. */
    FluxArtifact(String source, Value artifact, SourceLimits limits) {
        this.origin = "The artifact of " + source;
        this.artifact = artifact;
        this.limits = limits;
    }

    @Override
    public Optional<String> revision() {
        return Optional.of(artifact.get("revision").asString());
    }

    @Override
    public String checkOut(Target target) {
        String digest = artifact.find("digest").map(Value::asString).orElse("");
        Matcher expected = DIGEST.matcher(digest);
        if (!expected.matches()) {
            throw new InvalidInputException(origin + " has the digest " + Text.quote(digest)
                    + ", which cannot be checked. Have source-controller use sha256, sha384 or sha512.");
        }
        try {
            MessageDigest actual = MessageDigest.getInstance("SHA-" + expected.group(1));
            Path archive = Files.createTempFile("waybill-artifact", ".tar.gz");
            try {
                download(archive, actual);
                if (!HexFormat.of().formatHex(actual.digest()).equals(expected.group(2))) {
                    throw new WaybillException(origin + " does not have the digest that Flux published, " + digest
                            + ", and was not used. If this lasts, check what answers at " + url() + ".");
                }
                new TarArchive(origin, limits).extract(archive, target.directory());
            } finally {
                Disk.deleteTree(archive);
            }
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new WaybillException(
                    origin + " cannot be read from " + url() + ": " + e
                            + ". Check that source-controller runs and that no network policy is in the way.",
                    e);
        }
        return revision().orElseThrow();
    }

    private void download(Path file, MessageDigest digest) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url().toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) LONGEST_SILENCE.toMillis());
        connection.setReadTimeout((int) LONGEST_SILENCE.toMillis());
        try {
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("the server answered " + connection.getResponseCode());
            }
            try (InputStream in = connection.getInputStream();
                    OutputStream out = Files.newOutputStream(file)) {
                byte[] buffer = new byte[1 << 16];
                long total = 0;
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new InterruptedIOException("interrupted");
                    }
                    total += count;
                    limits.checkBytes(origin, total);
                    digest.update(buffer, 0, count);
                    out.write(buffer, 0, count);
                }
            }
        } finally {
            connection.disconnect();
        }
    }

    private URI url() {
        Value text = artifact.get("url");
        try {
            URI url = new URI(text.asString());
            if ("http".equals(url.getScheme()) || "https".equals(url.getScheme())) {
                return url;
            }
        } catch (URISyntaxException expected) {
            // Reported below, like any other address that is not HTTP.
        }
        throw text.invalid("must be an http or https URL");
    }
}
