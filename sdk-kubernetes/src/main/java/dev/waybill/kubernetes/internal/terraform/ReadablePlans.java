package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.review.ReadablePlan;
import dev.waybill.kubernetes.internal.review.ReadablePlan.Chunk;
import dev.waybill.kubernetes.internal.review.ReadablePlan.Form;
import dev.waybill.terraform.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps a tf-controller object's last plan in the form that {@code storeReadablePlan} asks for, and a held one as text
 * in any case. The state lists what has been written, so an object with nothing stored costs no request.
 */
final class ReadablePlans {
    private static final String STORED = "readablePlans";

    /** At four bytes each, this many characters still fit the most that can be stored. */
    private static final int LONGEST_TEXT = 4_000_000;

    private final Pass pass;
    private final Neighbours neighbours;

    ReadablePlans(Pass pass) {
        this.pass = pass;
        neighbours = pass.neighbours();
    }

    /** Stores this plan in place of the last. It sends nothing if it is there already. */
    void keep(Plan plan, boolean held) {
        if (!ReadablePlan.isKeptFor(pass.object())) {
            return;
        }
        String asked = pass.object()
                .find("spec.storeReadablePlan")
                .map(Value::asString)
                .orElse("none");
        List<ReadablePlan> wanted = new ArrayList<>();
        if (asked.equals("human")) {
            wanted.add(ReadablePlan.of(Form.HUMAN, pass.object()));
        } else if (held) {
            wanted.add(ReadablePlan.of(Form.PRIVATE_TEXT, pass.object()));
        }
        if (asked.equals("json") && plan.json().isPresent()) {
            wanted.add(ReadablePlan.of(Form.JSON, pass.object()));
        }
        List<String> places = wanted.stream().map(ReadablePlans::placeOf).toList();
        removeAllBut(places);
        for (ReadablePlan stored : wanted) {
            String content = stored.form() == Form.JSON
                    ? plan.json().orElseThrow().toJson()
                    : plan.render().withMaxLength(LONGEST_TEXT).text();
            write(stored, stored.chunks(plan.id(), content));
        }
    }

    void remove() {
        removeAllBut(List.of());
    }

    private void write(ReadablePlan stored, List<Chunk> chunks) {
        chunks.forEach(chunk -> neighbours.write(stored.type(), chunk.name(), chunk::into));
        if (chunks.size() > 1) {
            deleteIfAPlan(stored.type(), stored.name());
        }
        deleteChunks(stored.type(), stored.name(), chunks.size() > 1 ? chunks.size() : 0);
    }

    /** Notes the places before anything is written to them, so that a crash leaves nothing unlisted. */
    private void removeAllBut(List<String> places) {
        List<String> before = pass.state().find(STORED).map(Value::asStringList).orElse(List.of());
        if (before.equals(places)) {
            return;
        }
        before.stream().filter(place -> !places.contains(place)).forEach(place -> {
            ResourceType type = place.startsWith("secrets/") ? ResourceType.SECRET : ResourceType.CONFIG_MAP;
            String name = place.substring(place.indexOf('/') + 1);
            deleteIfAPlan(type, name);
            deleteChunks(type, name, 0);
        });
        pass.saveState(
                places.isEmpty() ? pass.state().without(STORED) : pass.state().with(STORED, places));
    }

    /** The last goes first, so that whatever a crash leaves is found again. */
    private void deleteChunks(ResourceType type, String name, int from) {
        long surplus = Stream.iterate(from, index -> isAPlan(type, name + "-" + index), index -> index + 1)
                .count();
        for (long index = from + surplus - 1; index >= from; index--) {
            neighbours.delete(type, name + "-" + index);
        }
    }

    private void deleteIfAPlan(ResourceType type, String name) {
        if (isAPlan(type, name)) {
            neighbours.delete(type, name);
        }
    }

    private boolean isAPlan(ResourceType type, String name) {
        Optional<Value> found = neighbours.find(type, name);
        return found.filter(neighbours::isOurs)
                .filter(object -> object.has("data.tfplan"))
                .isPresent();
    }

    private static String placeOf(ReadablePlan stored) {
        return stored.type().plural() + "/" + stored.name();
    }
}
