package dev.waybill.kubernetes.internal.source;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** The archive that Flux's source-controller has published for a source. Nothing is unpacked before its digest matches. */
public final class FluxArtifact implements Source {
    private static final Pattern DIGEST = Pattern.compile("sha(256|384|512):([0-9a-f]+)");
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .followRedirects(false)
            .connectTimeout(LONGEST_SILENCE)
            .readTimeout(LONGEST_SILENCE)
            .callTimeout(Duration.ofMinutes(10))
            .build();

    private final String origin;
    private final Value artifact;
    private final SourceLimits limits;

    /** {@code artifact} is the source's {@code status.artifact}. */
    public FluxArtifact(String source, Value artifact, SourceLimits limits) {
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
        try (TempDirectory scratch = TempDirectory.create("waybill-artifact")) {
            MessageDigest actual = MessageDigest.getInstance("SHA-" + expected.group(1));
            Path archive = scratch.path().resolve("artifact.tar.gz");
            download(archive, actual);
            if (!HexFormat.of().formatHex(actual.digest()).equals(expected.group(2))) {
                throw new WaybillException(origin + " does not have the digest that Flux published, " + digest
                        + ", and was not used. If this lasts, check what answers at " + url() + ".");
            }
            new TarArchive(origin, limits).extract(archive, target);
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new WaybillException(
                    origin + " cannot be read from " + url() + ": " + e
                            + ". Check that source-controller runs and that no network policy is in the way.",
                    e);
        }
        return revision().orElseThrow();
    }

    private void download(Path file, MessageDigest digest) throws IOException {
        // The digest is of the bytes as stored, and downloads are too rare to keep a connection for.
        Request request = new Request.Builder()
                .url(url())
                .header("Accept-Encoding", "identity")
                .header("Connection", "close")
                .build();
        try (Response response = HTTP.newCall(request).execute();
                OutputStream out = Files.newOutputStream(file)) {
            if (response.code() != HttpURLConnection.HTTP_OK) {
                throw new IOException("the server answered " + response.code());
            }
            InputStream in = response.body().byteStream();
            byte[] buffer = new byte[1 << 16];
            long total = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                total += count;
                limits.checkBytes(origin, total);
                digest.update(buffer, 0, count);
                out.write(buffer, 0, count);
            }
        }
    }

    private HttpUrl url() {
        Value text = artifact.get("url");
        return Optional.ofNullable(HttpUrl.parse(text.asString()))
                .orElseThrow(() -> text.invalid("must be an http or https URL"));
    }
}
