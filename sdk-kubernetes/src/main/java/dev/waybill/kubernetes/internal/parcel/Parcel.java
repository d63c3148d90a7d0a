package dev.waybill.kubernetes.internal.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.StoredFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Bytes kept in the immutable Secrets {@code NAME-0}, {@code NAME-1} and so on. The first also has a head, with the
 * format's version, the number of chunks and the digest of the whole. It is written last, so a parcel that has a head
 * was once complete.
 */
public record Parcel(String name) {
    public static final int LIMIT = 32 << 20;

    /** A Secret holds 1 MiB, and the head needs some of that. */
    private static final int CHUNK_BYTES = (1 << 20) - 1024;

    private static final StoredFormat FORMAT =
            new StoredFormat(1, "Give the controller and its Jobs the same release of Waybill.");
    private static final String CHUNK = "chunk";
    private static final String HEAD = "head";

    /** A chunk is missing, or the whole is not what was written. */
    public static final class DamagedException extends WaybillException {
        private static final long serialVersionUID = 1L;

        DamagedException(String parcel, String problem) {
            super("What the Secrets " + parcel + "-N hold is damaged: " + problem + ".");
        }
    }

    public static int chunksOf(int bytes) {
        return Math.max(1, (bytes + CHUNK_BYTES - 1) / CHUNK_BYTES);
    }

    /** The name of the Secret with the head. */
    public String head() {
        return secret(0);
    }

    /** The Secrets that hold the content, in the order in which to create them. */
    public List<Value> secrets(byte[] content, Map<String, String> labels) {
        int chunks = chunksOf(content.length);
        Value head = Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("chunks", chunks)
                .with("sha256", Digests.sha256Hex(content));
        List<Value> secrets = new ArrayList<>();
        for (int i = chunks - 1; i >= 0; i--) {
            Map<String, String> data = new HashMap<>();
            int end = Math.min(content.length, (i + 1) * CHUNK_BYTES);
            data.put(CHUNK, base64(Arrays.copyOfRange(content, i * CHUNK_BYTES, end)));
            if (i == 0) {
                data.put(HEAD, base64(head.toJson().getBytes(UTF_8)));
            }
            secrets.add(Value.emptyMap()
                    .with("apiVersion", "v1")
                    .with("kind", "Secret")
                    .with("metadata", Map.of("name", secret(i), "labels", labels))
                    .with("immutable", true)
                    .with("data", data));
        }
        return secrets;
    }

    /** The sources of a projected volume from which {@link #readMounted} reads it. */
    public List<Value> projections(int chunks, boolean optional) {
        return IntStream.range(0, chunks)
                .mapToObj(i -> Value.emptyMap()
                        .with("secret.name", secret(i))
                        .with("secret.optional", optional)
                        .with(
                                "secret.items",
                                (i == 0 ? List.of(HEAD, CHUNK) : List.of(CHUNK))
                                        .stream()
                                                .map(key -> Map.of("key", key, "path", secret(i) + "." + key))
                                                .toList()))
                .toList();
    }

    /**
     * The verified content; empty if there is no head.
     *
     * @param secrets finds a Secret by its name
     * @throws DamagedException if it is not whole
     * @throws InvalidInputException if a newer release wrote it
     */
    public Optional<byte[]> read(Function<String, Optional<Value>> secrets) {
        Map<String, Optional<Value>> found = new HashMap<>();
        return assemble((secret, key) -> found.computeIfAbsent(secret, secrets)
                .flatMap(object -> object.find("data." + key))
                .map(text -> Base64.getDecoder().decode(text.asString())));
    }

    /** Is like {@link #read}, in a pod. */
    public Optional<byte[]> readMounted(Path volume) {
        return assemble((secret, key) -> {
            Path file = volume.resolve(secret + "." + key);
            try {
                return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
            } catch (IOException e) {
                throw new WaybillException("The pod cannot read " + file + ": " + e, e);
            }
        });
    }

    private interface Entries {
        Optional<byte[]> find(String secret, String key);
    }

    private Optional<byte[]> assemble(Entries entries) {
        return entries.find(head(), HEAD).map(this::checkedHead).map(head -> {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            for (int i = 0; i < head.get("chunks").asInt(); i++) {
                String secret = secret(i);
                whole.writeBytes(entries.find(secret, CHUNK)
                        .orElseThrow(() -> new DamagedException(name, secret + " is missing")));
            }
            byte[] content = whole.toByteArray();
            if (!head.find("sha256").equals(Optional.of(Value.of(Digests.sha256Hex(content))))) {
                throw new DamagedException(name, "its digest is wrong");
            }
            return content;
        });
    }

    private Value checkedHead(byte[] json) {
        Value head;
        try {
            head = Json.parse(json);
            if (head.get("version").asInt() <= FORMAT.newest()
                    && head.get("chunks").asInt() > chunksOf(LIMIT)) {
                throw new DamagedException(name, "it has too many chunks");
            }
        } catch (InvalidInputException e) {
            throw new DamagedException(name, "its head is unreadable");
        }
        FORMAT.require("The Secret " + head(), head);
        return head;
    }

    private String secret(int index) {
        return name + "-" + index;
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
