package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Stands in for the file server of Flux's source-controller. */
public final class ArtifactServer implements AutoCloseable {
    private final Map<String, byte[]> archives = new ConcurrentHashMap<>();
    private final HttpServer server;

    public ArtifactServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] archive = archives.get(exchange.getRequestURI().getPath());
                exchange.sendResponseHeaders(archive == null ? 404 : 200, 0);
                exchange.getResponseBody().write(archive == null ? new byte[0] : archive);
            }
        });
        server.start();
    }

    /** Serves the archive, and returns the {@code status.artifact} that describes it. */
    public Value publish(String revision, byte[] archive) {
        String digest = Digests.sha256Hex(archive);
        archives.put("/" + digest, archive);
        return Value.of(Map.of(
                "url", "http://localhost:" + server.getAddress().getPort() + "/" + digest,
                "digest", "sha256:" + digest,
                "revision", revision));
    }

    public static byte[] files(Map<String, String> files) {
        Map<TarArchiveEntry, String> entries = new LinkedHashMap<>();
        new TreeMap<>(files).forEach((name, text) -> entries.put(new TarArchiveEntry(name), text));
        return archive(entries);
    }

    public static byte[] archive(Map<TarArchiveEntry, String> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<TarArchiveEntry, String> entry : entries.entrySet()) {
                byte[] content = entry.getValue().getBytes(UTF_8);
                entry.getKey().setSize(content.length);
                entry.getKey().setModTime(0);
                tar.putArchiveEntry(entry.getKey());
                tar.write(content);
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
