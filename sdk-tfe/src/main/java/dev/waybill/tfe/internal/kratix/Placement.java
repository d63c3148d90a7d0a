package dev.waybill.tfe.internal.kratix;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/** A WorkPlacement and its Work, as the Kubernetes API returns them. */
record Placement(Value object, Value work) {
    String name() {
        return object.get("metadata.name").asString();
    }

    String destination() {
        return object.get("spec.targetDestinationName").asString();
    }

    long workGeneration() {
        return work.get("metadata.generation").asLong();
    }

    /** Whether a change to the Work's spec is a change to this placement's files. */
    boolean isWholeWork() {
        return listAt(work, "spec.workloadGroups").size() <= 1;
    }

    /** The last commit that Kratix made; empty while the placement lags its Work, or is known not to be written. */
    Optional<String> commit() {
        boolean written = listAt(object, "status.conditions").stream()
                .filter(condition -> condition.find("type").equals(Optional.of(Value.of("WriteSucceeded"))))
                .allMatch(this::holdsNow);
        return object.find("status.versionID").map(Value::asString).filter(sha -> isCurrent() && written);
    }

    /** Older releases of Kratix do not say which generation a condition is about. */
    private boolean holdsNow(Value condition) {
        return condition.find("status").equals(Optional.of(Value.of("True")))
                && condition.find("observedGeneration").stream()
                        .allMatch(observed -> observed.asLong()
                                == object.get("metadata.generation").asLong());
    }

    /** A digest of the files that Kratix is to write. */
    String content() {
        return digest(listAt(object, "spec.workloads"));
    }

    /** Older releases of Kratix record no generation, and there the files must tell. */
    private boolean isCurrent() {
        return object.find("spec.generation")
                .map(generation -> generation.asLong() == workGeneration())
                .orElseGet(() -> listAt(work, "spec.workloadGroups").stream()
                        .filter(group ->
                                object.has("spec.id") && group.find("id").equals(object.find("spec.id")))
                        .allMatch(group -> digest(listAt(group, "workloads")).equals(content())));
    }

    private static String digest(List<Value> workloads) {
        Map<String, String> files = new TreeMap<>();
        workloads.forEach(file -> files.put(
                file.find("filepath").map(Value::asString).orElse(""),
                digest(file.find("content").map(Value::asString).orElse(""))));
        return Digests.sha256Hex(Value.of(files).toJson()).substring(0, 16);
    }

    /** Of the file itself, which Git compares: another release of Kratix may compress it otherwise, or not at all. */
    private static String digest(String content) {
        MessageDigest digest = Digests.sha256();
        try (InputStream file =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(content)))) {
            file.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | IllegalArgumentException notCompressed) {
            return Digests.sha256Hex(content);
        }
    }

    private static List<Value> listAt(Value value, String path) {
        return value.find(path).map(Value::asList).orElse(List.of());
    }
}
