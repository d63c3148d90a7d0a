package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.workdir.StoredDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers, by digest, each text of the state in which a secret shows. So the text stays hidden once that secret has been
 * rotated or dropped, and is no longer among the inputs.
 */
final class SecretTraces {
    private static final Logger LOG = LoggerFactory.getLogger("dev.waybill.terraform.CliUnit");
    private static final List<String> PARTS_OF_A_PLAN =
            List.of("prior_state.values", "resource_drift", "resource_changes", "output_changes");
    private static final int DIGITS = 12;

    /** So that the record fits a Kubernetes Secret. */
    private static final int MOST_TEXTS = 10_000;

    private final Session session;
    private final Operation operation;
    private final StoredDocument memory;

    SecretTraces(Session session) {
        this.session = session;
        operation = session.operation();
        memory = operation.directory().secretTraces();
    }

    /** Hides, for the rest of the request, each text of the plan that the present secrets no longer mask as before. */
    void hideIn(PlanFile plan) throws IOException {
        if (isNeeded()) {
            Stream<Value> parts = PARTS_OF_A_PLAN.stream().flatMap(part -> plan.document().find(part).stream());
            // A plan shows the state as refreshed, and may lack texts that the stored one still has.
            trace(parts, true);
        }
    }

    /** Call after an apply, which may have put a secret in values that its plan could not know. */
    void noteApplied() throws IOException {
        if (!isNeeded()) {
            return;
        }
        try {
            String state = session.commands().pullState();
            if (!state.isBlank()) {
                trace(Stream.of(Json.parse(state, "terraform.tfstate")), false);
            }
        } catch (UnitException e) {
            // The apply stands, and the next plan sees the same values.
            LOG.debug(
                    "{} cannot read the state that it has just written",
                    operation.unit().name(),
                    e);
        }
    }

    private boolean isNeeded() {
        return memory.exists()
                || !operation
                        .unit()
                        .secretVariables(operation.request().inputs())
                        .isEmpty();
    }

    private void trace(Stream<Value> values, boolean keepAbsent) throws IOException {
        Masker masker = session.processes().masker();
        Map<String, String> known =
                memory.read().map(record -> record.get("texts").asStringMap()).orElse(Map.of());
        Map<String, String> found = new LinkedHashMap<>();
        List<String> exposed = new ArrayList<>();
        values.flatMap(Masker::leaves).distinct().forEach(text -> {
            String key = digest(text);
            String masked = masker.mask(text);
            Optional<String> before = Optional.ofNullable(known.get(key));
            if (before.filter(shown -> !shown.equals(digest(masked))).isPresent()) {
                exposed.add(text);
            }
            if ((before.isPresent() || !masked.equals(text)) && found.size() < MOST_TEXTS) {
                found.put(key, before.orElseGet(() -> digest(masked)));
            }
        });
        if (keepAbsent) {
            known.entrySet().stream()
                    .filter(entry -> !found.containsKey(entry.getKey()))
                    .limit(MOST_TEXTS - found.size())
                    .toList()
                    .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        }
        if (found.isEmpty()) {
            memory.delete();
        } else if (!found.equals(known)) {
            memory.write(Map.of("texts", found));
        }
        session.processes().hide(exposed);
    }

    private static String digest(String text) {
        return Digests.sha256Hex(text).substring(0, DIGITS);
    }
}
