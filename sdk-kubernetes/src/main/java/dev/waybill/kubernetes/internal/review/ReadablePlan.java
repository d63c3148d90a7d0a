package dev.waybill.kubernetes.internal.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * One form of a tf-controller object's plan, under that project's names, labels and annotations, so that its {@code
 * tfctl} finds it. A plan over 1 MiB is split into objects whose names end in {@code -0}, {@code -1} and so on. One more
 * annotation counts them and has a digest of the whole, so that a reader never takes a part for all of it.
 */
public record ReadablePlan(Form form, String workspace, String owner) {
    private static final String UPSTREAM = "infra.contrib.fluxcd.io/";
    private static final String KEY = "data.tfplan";
    private static final String PLAN_ID = "savedPlan";
    private static final String WHOLE = "waybill.dev/readable-plan";
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade this command.");
    private static final int LONGEST_LABEL = 63;
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int MOST_CHUNKS = 16;
    private static final int MOST_UNPACKED_BYTES = 256 << 20;

    /** Where a form is kept. What is in a Secret is gzipped. */
    public enum Form {
        /** {@code storeReadablePlan: human}. */
        HUMAN(ResourceType.CONFIG_MAP, ""),
        /** {@code storeReadablePlan: json}. */
        JSON(ResourceType.SECRET, ".json"),
        /** The text of a held plan whose object did not ask to have it in a ConfigMap. Upstream has no such form. */
        PRIVATE_TEXT(ResourceType.SECRET, ".txt");

        @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
        private final ResourceType type;

        private final String suffix;

        Form(ResourceType type, String suffix) {
            this.type = type;
            this.suffix = suffix;
        }
    }

    /** One Secret or ConfigMap. */
    public record Chunk(String name, Map<String, String> labels, Map<String, String> annotations, String data) {
        /** The object with this content in place of any earlier plan's. Others' labels and annotations stay. */
        public Value into(Value object) {
            Value filled = object.without(annotation(UPSTREAM + "plan-chunk")).with(KEY, data);
            for (Map.Entry<String, String> label : labels.entrySet()) {
                filled = filled.with(Value.pathOf("metadata", "labels", label.getKey()), label.getValue());
            }
            for (Map.Entry<String, String> annotation : annotations.entrySet()) {
                filled = filled.with(annotation(annotation.getKey()), annotation.getValue());
            }
            return filled;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Whether the object is tf-controller's, and so has its plans in these forms. */
    public static boolean isKeptFor(Value object) {
        return object.get("apiVersion").asString().startsWith(UPSTREAM);
    }

    public static ReadablePlan of(Form form, Value object) {
        String workspace = object.find("spec.workspace")
                .map(Value::asString)
                .filter(name -> !name.isEmpty())
                .orElse("default");
        return new ReadablePlan(form, workspace, object.get("metadata.name").asString());
    }

    public ResourceType type() {
        return form.type;
    }

    /** The name of a plan that fits one object. A digest stands for a name that no object can have. */
    public String name() {
        String stem = workspace + "-" + owner;
        String name = "tfplan-" + stem + form.suffix;
        return ResourceType.isName(name + "-" + MOST_CHUNKS)
                ? name
                : "tfplan-h" + Digests.sha256Hex(stem).substring(0, 16) + form.suffix;
    }

    /** The objects that hold this content. It throws if they would be too many. */
    public List<Chunk> chunks(String planId, String content) {
        byte[] whole = content.getBytes(UTF_8);
        List<byte[]> parts = split(isPacked() ? gzip(whole) : whole);
        if (parts.size() > MOST_CHUNKS) {
            throw new WaybillException("%s %s would take %d MiB, and the limit is %d; split the module"
                    .formatted(type().kind(), name(), parts.size(), MOST_CHUNKS));
        }
        String digest = Digests.sha256Hex(whole);
        Value summary = Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("chunks", parts.size())
                .with("sha256", digest);
        Map<String, String> labels = Map.of(
                UPSTREAM + "plan-name", label(owner + form.suffix), UPSTREAM + "plan-workspace", label(workspace));
        List<Chunk> chunks = new ArrayList<>();
        for (byte[] part : parts) {
            Map<String, String> annotations = new HashMap<>(Map.of(PLAN_ID, planId, WHOLE, summary.toJson()));
            annotations.put(UPSTREAM + "plan-full-name", owner + form.suffix);
            annotations.put(UPSTREAM + "plan-full-workspace", workspace);
            annotations.put(UPSTREAM + "plan-hash", parts.size() == 1 ? digest : Digests.sha256Hex(part));
            if (parts.size() > 1) {
                annotations.put(UPSTREAM + "plan-chunk", String.valueOf(chunks.size()));
            }
            if (isPacked()) {
                annotations.put("encoding", "gzip");
            }
            chunks.add(new Chunk(
                    parts.size() == 1 ? name() : name() + "-" + chunks.size(),
                    labels,
                    annotations,
                    isPacked() ? Base64.getEncoder().encodeToString(part) : new String(part, UTF_8)));
        }
        return chunks;
    }

    /**
     * The content that is stored for this very plan; empty if there is none, or only another plan's.
     *
     * @param objects finds an object of this form's {@link #type} by its name
     * @throws WaybillException if a part is missing or has been changed
     */
    public Optional<String> read(String planId, Function<String, Optional<Value>> objects) {
        Function<String, Optional<Value>> ofThisPlan =
                objects.andThen(found -> found.filter(object -> object.has(annotation(WHOLE))
                        && object.find(annotation(PLAN_ID)).equals(Optional.of(Value.of(planId)))));
        Optional<Value> first = ofThisPlan.apply(name()).or(() -> ofThisPlan.apply(name() + "-0"));
        if (first.isEmpty()) {
            return Optional.empty();
        }
        Value summary = Json.parse(first.get().get(annotation(WHOLE)).asString(), "annotation " + WHOLE);
        FORMAT.require(type().kind() + " " + name(), summary);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        for (int index = 0; index < summary.get("chunks").asInt(); index++) {
            String data = (index == 0 ? first : ofThisPlan.apply(name() + "-" + index))
                    .flatMap(object -> object.find(KEY))
                    .orElseThrow(this::damaged)
                    .asString();
            stored.writeBytes(isPacked() ? Base64.getDecoder().decode(data) : data.getBytes(UTF_8));
        }
        byte[] whole = isPacked() ? gunzip(stored.toByteArray()) : stored.toByteArray();
        if (!Digests.sha256Hex(whole).equals(summary.get("sha256").asString())) {
            throw damaged();
        }
        return Optional.of(new String(whole, UTF_8));
    }

    private WaybillException damaged() {
        return new WaybillException(
                "The plan in %s %s is incomplete or was edited. The controller writes it again, so retry."
                        .formatted(type().kind(), name()));
    }

    private boolean isPacked() {
        return type().equals(ResourceType.SECRET);
    }

    private List<byte[]> split(byte[] bytes) {
        List<byte[]> parts = new ArrayList<>();
        int start = 0;
        do {
            int end = Math.min(start + CHUNK_BYTES, bytes.length);
            // A ConfigMap holds text, so a character must not be cut in two.
            while (!isPacked() && end < bytes.length && (bytes[end] & 0xC0) == 0x80) {
                end--;
            }
            parts.add(Arrays.copyOfRange(bytes, start, end));
            start = end;
        } while (start < bytes.length);
        return parts;
    }

    private static String annotation(String key) {
        return Value.pathOf("metadata", "annotations", key);
    }

    /** Shortened as upstream shortens it, since that is what {@code tfctl} looks for. */
    private static String label(String text) {
        String digest = Digests.sha256Hex(text).substring(0, 16);
        String fitted = text.length() <= LONGEST_LABEL
                ? text
                : text.substring(0, LONGEST_LABEL - digest.length() - 1) + "-" + digest;
        return !fitted.isEmpty() && LabelSyntax.isValue(fitted) ? fitted : digest;
    }

    private static byte[] gzip(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private byte[] gunzip(byte[] bytes) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return in.readNBytes(MOST_UNPACKED_BYTES);
        } catch (IOException e) {
            throw damaged();
        }
    }
}
