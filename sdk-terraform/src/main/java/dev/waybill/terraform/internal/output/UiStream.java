package dev.waybill.terraform.internal.output;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.ResourceChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what one Terraform or OpenTofu command prints, a line at a time: the {@code -json} stream, plain text, or the
 * mixture that a server's log holds. No line is an error, whatever it contains. Not thread-safe.
 */
public final class UiStream {
    private static final Pattern DECORATION = Pattern.compile("\\e\\[[0-9;]*m|[\\x02\\x03\\uFEFF]");

    private final UnaryOperator<String> mask;
    private final Consumer<ProgressEvent> listener;
    private final PlainDiagnostics plain = new PlainDiagnostics(this::report);
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<ResourceChange> changes = new ArrayList<>();
    private @Nullable PlanSummary summary;

    /** Sends an event for each line to the listener. All text passes through the mask first, after JSON decoding. */
    public UiStream(UnaryOperator<String> mask, Consumer<ProgressEvent> listener) {
        this.mask = mask;
        this.listener = listener;
    }

    /** Reads a whole log that needs no masking. */
    public static UiStream of(String log) {
        UiStream stream = new UiStream(UnaryOperator.identity(), event -> {});
        log.lines().forEach(stream::accept);
        stream.finish();
        return stream;
    }

    /** Takes one line, without its terminator. */
    public void accept(String line) {
        String text = DECORATION.matcher(line).replaceAll("").stripTrailing();
        Optional<Value> message = asMessage(text);
        if (message.isPresent()) {
            plain.finish();
            acceptMessage(message.get());
        } else if (!plain.accept(text) && !text.isBlank()) {
            listener.accept(ProgressEvent.of(ProgressEvent.Kind.LOG, mask.apply(text)));
        }
    }

    /** Marks the end of the output, which completes a plain-text diagnostic that has no closing line. */
    public void finish() {
        plain.finish();
    }

    /** The errors and warnings so far. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    /** The planned changes so far, without attribute values. */
    public List<ResourceChange> changes() {
        return List.copyOf(changes);
    }

    /** The latest counts. A failed apply has none. */
    public Optional<PlanSummary> summary() {
        return Optional.ofNullable(summary);
    }

    private static Optional<Value> asMessage(String line) {
        if (!line.startsWith("{")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.parse(line)).filter(value -> value.asMap().containsKey("@message"));
        } catch (InvalidInputException notJson) {
            return Optional.empty();
        }
    }

    private void acceptMessage(Value message) {
        if (at(message, "diagnostic").isMap()) {
            report(diagnosticOf(at(message, "diagnostic")));
            return;
        }
        ProgressEvent.Kind kind = text(message, "type")
                .filter(type -> !type.isBlank())
                .map(ProgressEvent.Kind::of)
                .orElse(ProgressEvent.Kind.LOG);
        Value resource = at(message, at(message, "hook").isMap() ? "hook" : "change", "resource");
        Optional<String> address = text(resource, "addr");
        if (kind.equals(ProgressEvent.Kind.PLANNED_CHANGE) && address.isPresent()) {
            // The stream says "remove" for what a plan file calls "forget".
            String action =
                    text(message, "change", "action").filter(a -> !a.isBlank()).orElse("unknown");
            changes.add(ResourceChange.of(
                    address.get(),
                    text(resource, "resource_type").orElse(""),
                    action.equals("remove") ? ChangeAction.FORGET : ChangeAction.of(action)));
        } else if (kind.equals(ProgressEvent.Kind.CHANGE_SUMMARY)) {
            Value counts = at(message, "changes");
            summary = PlanSummary.of(number(counts, "add"), number(counts, "change"), number(counts, "remove"))
                    .withImported(number(counts, "import"));
        }
        ProgressEvent event =
                ProgressEvent.of(kind, mask.apply(text(message, "@message").orElse("")));
        listener.accept(address.map(mask).map(event::withAddress).orElse(event));
    }

    private static Diagnostic diagnosticOf(Value json) {
        String headline = text(json, "summary").orElse("");
        String detail = text(json, "detail").orElse("");
        Diagnostic bare = text(json, "severity").orElse("").equals("warning")
                ? Diagnostic.warning(headline, detail)
                : Diagnostic.error(headline, detail);
        Diagnostic addressed = text(json, "address").map(bare::withAddress).orElse(bare);
        return text(json, "range", "filename")
                .map(file -> addressed.withLocation(file, number(json, "range", "start", "line")))
                .orElse(addressed);
    }

    private void report(Diagnostic raw) {
        String headline = mask.apply(raw.summary());
        String detail = mask.apply(raw.detail());
        Diagnostic bare = raw.isError() ? Diagnostic.error(headline, detail) : Diagnostic.warning(headline, detail);
        Diagnostic addressed = raw.address().map(mask).map(bare::withAddress).orElse(bare);
        Diagnostic masked = raw.file()
                .map(file -> addressed.withLocation(file, raw.line().orElse(0)))
                .orElse(addressed);
        diagnostics.add(masked);
        listener.accept(ProgressEvent.of(masked));
    }

    // Unlike Value's own reads these never throw: a surprise in one progress line must not abandon a running apply.
    private static Value at(Value root, String... keys) {
        Value value = root;
        for (String key : keys) {
            value = value.isMap() ? value.asMap().getOrDefault(key, Value.NULL) : Value.NULL;
        }
        return value;
    }

    private static Optional<String> text(Value root, String... keys) {
        return Optional.of(at(root, keys)).filter(Value::isString).map(Value::asString);
    }

    private static int number(Value root, String... keys) {
        Value value = at(root, keys);
        return value.isNumber() ? (int) value.asDecimal().doubleValue() : 0;
    }
}
